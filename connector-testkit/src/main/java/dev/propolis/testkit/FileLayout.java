package dev.propolis.testkit;

/** How rows are arranged inside a Parquet or ORC file. */
record FileLayout(int rowsPerGroup, boolean dictionary) {}
