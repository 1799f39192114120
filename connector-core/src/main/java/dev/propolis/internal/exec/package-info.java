/** Runs accumulators over a table in parallel, within a memory budget. */
@NullMarked
package dev.propolis.internal.exec;

import org.jspecify.annotations.NullMarked;
