/** The {@code propolis} command. Results go to stdout, and everything else to stderr. */
@NullMarked
package dev.propolis.cli;

import org.jspecify.annotations.NullMarked;
