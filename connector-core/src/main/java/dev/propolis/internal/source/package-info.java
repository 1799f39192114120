/** From a table's metadata to its batches: prune, list, split and read. */
@NullMarked
package dev.propolis.internal.source;

import org.jspecify.annotations.NullMarked;
