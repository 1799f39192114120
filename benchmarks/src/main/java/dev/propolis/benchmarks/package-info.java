/** Times Propolis beside DuckDB, in one run, on the same files and threads. */
@NullMarked
package dev.propolis.benchmarks;

import org.jspecify.annotations.NullMarked;
