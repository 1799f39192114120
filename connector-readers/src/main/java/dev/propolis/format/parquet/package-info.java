/**
 * Decodes Parquet a batch at a time and keeps dictionary ids, which parquet-java's readers do not.
 * Internal to Propolis.
 */
@NullMarked
package dev.propolis.format.parquet;

import org.jspecify.annotations.NullMarked;
