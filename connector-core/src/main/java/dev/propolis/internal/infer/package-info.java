/** Proposes checks from a profile, and keeps those that a second pass bears out. */
@NullMarked
package dev.propolis.internal.infer;

import org.jspecify.annotations.NullMarked;
