package dev.propolis.internal.incremental;

/**
 * What a check's findings can be compared with.
 *
 * @param filter its filter as it was tonight; empty for none
 * @param series a hash that is equal on all nights on which it measures the same thing
 */
public record Basis(String filter, String series) {}
