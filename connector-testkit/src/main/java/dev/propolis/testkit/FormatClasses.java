package dev.propolis.testkit;

import org.jspecify.annotations.Nullable;

/** The class names by which the metastore records a format. Storage handlers leave some unset. */
record FormatClasses(
    @Nullable String inputFormat, @Nullable String outputFormat, @Nullable String serde) {}
