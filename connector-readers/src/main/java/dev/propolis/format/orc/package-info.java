/** Reads ORC through orc-core's vectorized reader. Internal to Propolis. */
@NullMarked
package dev.propolis.format.orc;

import org.jspecify.annotations.NullMarked;
