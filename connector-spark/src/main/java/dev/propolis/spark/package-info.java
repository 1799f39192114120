/** Runs profiles and scans on a Spark cluster. */
@NullMarked
package dev.propolis.spark;

import org.jspecify.annotations.NullMarked;
