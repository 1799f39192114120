/** Keeps sensitive values out of results. */
@NullMarked
package dev.propolis.internal.privacy;

import org.jspecify.annotations.NullMarked;
