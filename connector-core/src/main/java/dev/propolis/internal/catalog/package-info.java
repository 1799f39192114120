/** What the metastore says about tables, and which of them can be read from their files. */
@NullMarked
package dev.propolis.internal.catalog;

import org.jspecify.annotations.NullMarked;
