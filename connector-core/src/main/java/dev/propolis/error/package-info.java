/** What can go wrong, as stable codes. */
@NullMarked
package dev.propolis.error;

import org.jspecify.annotations.NullMarked;
