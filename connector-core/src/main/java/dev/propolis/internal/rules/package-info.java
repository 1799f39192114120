/** The built-in rules. They are written against the same interface as a host's. */
@NullMarked
package dev.propolis.internal.rules;

import org.jspecify.annotations.NullMarked;
