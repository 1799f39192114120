package dev.propolis.internal.source;

import dev.propolis.storage.FileEntry;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Consecutive rows of a table that one task of a cluster reads: some files, or a part of a large
 * one. The cuts depend on the files alone, and not on the cluster.
 *
 * @param firstNumbers for each partition, the number of its first file here
 * @param part which of the {@code parts} of each file
 */
public record Portion(List<Listing> listings, Map<String, Long> firstNumbers, int part, int parts)
    implements Serializable {
  private static final long MIN_BYTES = 32L << 20;
  private static final long MAX_BYTES = 512L << 20;
  // A table of middling size is cut into this many, so that it too is spread over a cluster.
  private static final int WANTED = 64;
  // Opening a file takes about as long as reading this much of one.
  private static final long OPENING_BYTES = 4L << 20;

  /** Roughly how much work it is. */
  public long weight() {
    return listings.stream()
            .flatMap(listing -> listing.files().stream())
            .mapToLong(Portion::weightOf)
            .sum()
        / parts;
  }

  private static long weightOf(FileEntry file) {
    return file.length() + OPENING_BYTES;
  }

  /** The portions of some partitions, in table order. */
  public static List<Portion> of(List<TableFiles.Part> partitions) {
    long total =
        partitions.stream()
            .flatMap(part -> part.listing.files().stream())
            .mapToLong(Portion::weightOf)
            .sum();
    Cutter cutter = new Cutter(Math.max(MIN_BYTES, Math.min(MAX_BYTES, total / WANTED)));
    for (TableFiles.Part partition : partitions) {
      long number = partition.firstNumber;
      for (FileEntry file : partition.listing.files()) {
        cutter.add(partition.seal(), file, number++);
      }
    }
    cutter.cut(1);
    return cutter.portions;
  }

  private static final class Cutter {
    final List<Portion> portions = new ArrayList<>();
    private final long fullWeight;
    private final Map<Listing.Seal, List<FileEntry>> files = new LinkedHashMap<>();
    private final Map<String, Long> firstNumbers = new HashMap<>();
    private long weight;

    Cutter(long fullWeight) {
      this.fullWeight = fullWeight;
    }

    void add(Listing.Seal seal, FileEntry file, long number) {
      if (weight + weightOf(file) > fullWeight) {
        cut(1);
      }
      files.computeIfAbsent(seal, unused -> new ArrayList<>()).add(file);
      firstNumbers.putIfAbsent(seal.partition().name(), number);
      weight += weightOf(file);
      if (weight > fullWeight) {
        cut((int) ((weight - 1) / fullWeight + 1));
      }
    }

    void cut(int parts) {
      List<Listing> listings =
          files.entrySet().stream()
              .map(some -> new Listing(some.getValue(), some.getKey(), true, List.of()))
              .toList();
      for (int part = 0; part < parts && !listings.isEmpty(); part++) {
        portions.add(new Portion(listings, Map.copyOf(firstNumbers), part, parts));
      }
      files.clear();
      firstNumbers.clear();
      weight = 0;
    }
  }
}
