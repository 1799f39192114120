/** Checks as data, written in Java or read from YAML. */
@NullMarked
package dev.propolis.check;

import org.jspecify.annotations.NullMarked;
