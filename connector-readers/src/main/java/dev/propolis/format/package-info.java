/**
 * What the file formats have in common, and how a file becomes a table's rows. Internal to
 * Propolis.
 */
@NullMarked
package dev.propolis.format;

import org.jspecify.annotations.NullMarked;
