/**
 * Rows held column by column.
 *
 * <p>Readers reuse their buffers, so a batch and every array reached through it are read-only, stay
 * on the thread that was given them, and are valid only until the next batch is read.
 */
@NullMarked
package dev.propolis.batch;

import org.jspecify.annotations.NullMarked;
