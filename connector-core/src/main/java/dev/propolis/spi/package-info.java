/** How to add a rule. The built-in rules use nothing else. */
@NullMarked
package dev.propolis.spi;

import org.jspecify.annotations.NullMarked;
