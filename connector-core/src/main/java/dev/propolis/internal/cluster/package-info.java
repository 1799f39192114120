/** Has a cluster do the reading, and answer the questions about keys. */
@NullMarked
package dev.propolis.internal.cluster;

import org.jspecify.annotations.NullMarked;
