package dev.propolis.internal.catalog;

import java.util.List;
import java.util.Map;

/** A partition as the metastore holds it. Its values are text, and are not escaped. */
public record PartitionRecord(
    List<String> values, Map<String, String> parameters, Descriptor descriptor) {}
