/** Tables that are read through HiveServer2. */
@NullMarked
package dev.propolis.internal.hs2;

import org.jspecify.annotations.NullMarked;
