/** A store in SQLite or PostgreSQL. */
@NullMarked
package dev.propolis.store.sql;

import org.jspecify.annotations.NullMarked;
