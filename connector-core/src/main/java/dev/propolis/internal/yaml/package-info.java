/** Reads YAML so that each mistake can be told with its line. */
@NullMarked
package dev.propolis.internal.yaml;

import org.jspecify.annotations.NullMarked;
