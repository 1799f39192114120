/** Writes inferred checks as YAML, and keeps a file of them up to date. */
@NullMarked
package dev.propolis.internal.checkfile;

import org.jspecify.annotations.NullMarked;
