/** Small pieces that several packages share. */
@NullMarked
package dev.propolis.internal.support;

import org.jspecify.annotations.NullMarked;
