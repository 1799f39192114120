/** Where runs keep their results and their partial states. */
@NullMarked
package dev.propolis.store;

import org.jspecify.annotations.NullMarked;
