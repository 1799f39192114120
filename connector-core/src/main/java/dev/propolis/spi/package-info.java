/** How to add a rule, a storage handler or a runner. */
@NullMarked
package dev.propolis.spi;

import org.jspecify.annotations.NullMarked;
