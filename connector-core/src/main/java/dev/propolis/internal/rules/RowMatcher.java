package dev.propolis.internal.rules;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.EncodedKey;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.internal.exec.KeyBucket;
import dev.propolis.internal.exec.KeyDecoder;
import dev.propolis.internal.exec.KeyTable;
import dev.propolis.internal.exec.Reduction;
import dev.propolis.type.HiveType;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Pairs off the rows of two tables that have come into one bucket: equal rows first, and then those
 * with equal ids in table order.
 *
 * @param ids the types of the ids, with which each key starts
 * @param compared the types of the values that follow; none if the whole row is the key
 */
record RowMatcher(List<HiveType> ids, List<HiveType> compared, Tolerance tolerance, int kept)
    implements Reduction<RowMatcher.Differences> {
  // Buckets are small, unless a great many rows share an id.
  private static final long MAX_BYTES = 128 << 20;
  private static final int BYTES_PER_ROW = 64;

  record Differences(FailingRows removed, FailingRows changed, FailingRows added)
      implements Serializable {
    FailingRows of(DataDiff.Change change) {
      return switch (change) {
        case REMOVED -> removed;
        case CHANGED -> changed;
        case ADDED -> added;
      };
    }
  }

  private record Unmatched(long position, EncodedKey row) {
    void addTo(FailingRows rows) {
      rows.add(position, row.bytes(), 0, row.bytes().length);
    }
  }

  @Override
  public Differences combine(Differences total, Differences part) {
    return new Differences(
        total.removed.merge(part.removed),
        total.changed.merge(part.changed),
        total.added.merge(part.added));
  }

  @Override
  public Differences none() {
    return new Differences(new FailingRows(kept), new FailingRows(kept), new FailingRows(kept));
  }

  @Override
  public Differences judge(List<KeyBucket> sides) {
    KeyBucket ours = sides.get(0);
    KeyBucket theirs = sides.get(1);
    Differences found = none();
    KeyTable unpaired = new KeyTable();
    Map<EncodedKey, Deque<Unmatched>> byId = new HashMap<>();
    AtomicLong held = new AtomicLong();
    theirs.forEach((position, bytes, from, to) -> {
      unpaired.add(bytes, from, to, 1);
      requireRoom(unpaired.bytes());
    });
    ours.forEach((position, bytes, from, to) -> {
      if (take(unpaired, bytes, from, to)) {
        return;
      }
      if (compared.isEmpty()) {
        found.removed.add(position, bytes, from, to);
        return;
      }
      requireRoom(held.addAndGet(BYTES_PER_ROW + to - from));

      byId.computeIfAbsent(idOf(bytes, from), unused -> new ArrayDeque<>(1))
          .add(new Unmatched(position, new EncodedKey(bytes, from, to)));
    });
    theirs.forEach((position, bytes, from, to) -> {
      if (take(unpaired, bytes, from, to)) {
        Unmatched partner =
            Optional.ofNullable(byId.get(idOf(bytes, from))).map(Deque::poll).orElse(null);
        if (partner == null) {
          found.added.add(position, bytes, from, to);
        } else if (!areClose(partner.row().bytes(), bytes, from)) {
          partner.addTo(found.changed);
        }
      }
    });
    byId.values().forEach(rows -> rows.forEach(row -> row.addTo(found.removed)));
    return found;
  }

  private static void requireRoom(long bytes) {
    if (bytes > MAX_BYTES) {
      throw new PropolisException(
          ErrorCode.MEMORY_LIMIT,
          "Too many different rows share one id. Name more columns under id_field_names, or none.");
    }
  }

  private static boolean take(KeyTable unpaired, byte[] bytes, int from, int to) {
    int index = unpaired.indexOf(bytes, from, to);
    return index >= 0 && unpaired.count(index) > 0 && unpaired.add(bytes, from, to, -1) == index;
  }

  private EncodedKey idOf(byte[] bytes, int from) {
    return new EncodedKey(bytes, from, KeyDecoder.endOf(ids, bytes, from));
  }

  private boolean areClose(byte[] ours, byte[] theirs, int from) {
    KeyDecoder left = new KeyDecoder(ours, KeyDecoder.endOf(ids, ours, 0));
    KeyDecoder right = new KeyDecoder(theirs, KeyDecoder.endOf(ids, theirs, from));
    return compared.stream()
        .allMatch(type -> {
          Object value = left.next(type);
          Object reference = right.next(type);
          return Objects.deepEquals(value, reference)
              || (value != null
                  && reference != null
                  && tolerance.loosens(type)
                  && tolerance.allows(value, reference));
        });
  }
}
