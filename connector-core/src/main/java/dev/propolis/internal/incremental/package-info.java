/** Keeps the states of partitions between runs, and follows anomalies and schemas across them. */
@NullMarked
package dev.propolis.internal.incremental;

import org.jspecify.annotations.NullMarked;
