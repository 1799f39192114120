/** Hive's data types. */
@NullMarked
package dev.propolis.type;

import org.jspecify.annotations.NullMarked;
