/** Evaluates a table's checks in one pass, and turns what fails into anomalies. */
@NullMarked
package dev.propolis.internal.scan;

import org.jspecify.annotations.NullMarked;
