package dev.propolis.internal.scan;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Condition;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.source.Split;
import dev.propolis.internal.source.TableFiles;
import dev.propolis.internal.support.Fingerprints;
import dev.propolis.result.Anomaly;
import dev.propolis.result.Json;
import dev.propolis.result.Route;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches failing rows whole, after the pass that found them, and masks them. */
public abstract class Samples {
  private static final int MAX_VALUE_LENGTH = 1024;

  final Pass pass;
  private final Masking masking;
  private final Set<Field> columns;

  /**
   * Some rows to fetch.
   *
   * @param filter true at least for those rows
   * @param recognise keeps those rows, and perhaps others that would do as well
   */
  record Request(List<Long> positions, Filter filter, UnaryOperator<Batch> recognise) {
    static final Request NONE = new Request(List.of(), Filter.NONE, batch -> batch);
  }

  /** A row, and a hash of its values. */
  record Sample(long position, Anomaly.SourceRecord record, long hash) {}

  Samples(Pass pass, Masking masking) {
    this.pass = pass;
    this.masking = masking;
    this.columns = new HashSet<>(pass.table().schema().fields());
  }

  static Samples of(Pass pass, Masking masking) {
    return pass.table().route() == Route.NATIVE
        ? new FileSamples(pass, masking)
        : new QuerySamples(pass, masking);
  }

  /** Told of each split, and whether a row at or after a position may yet be asked for. */
  abstract void follow(Split split, LongPredicate mayShow);

  /** For rows that a cluster or an earlier run has found. Only tables with files have any. */
  void findFilesIn(TableFiles listed) {}

  final <A> Pass.Follower<A> follower(BiPredicate<A, Long> mayShow) {
    return new Pass.Follower<>() {
      @Override
      public void merged(Split split, A total) {
        follow(split, position -> mayShow.test(total, position));
      }

      @Override
      public void listed(TableFiles files) {
        findFilesIn(files);
      }
    };
  }

  abstract List<List<Sample>> fetchFields(List<Request> requests, List<Field> fields);

  /** The first of some rows that pass a filter, and that their keys tell from the others. */
  public final List<Anomaly.SourceRecord> show(FailingRows rows, RowKey key, Filter filter) {
    Condition keep = filter.bind(pass.table().schema(), oddity -> {});
    Request request =
        new Request(
            rows.positions(), filter, batch -> batch.where(keep).where(key.isOneOf(rows.keys())));
    return fetch(
            List.of(request),
            Stream.concat(key.fields().stream(), keep.fields().stream()).distinct().toList())
        .get(0)
        .stream()
        .map(Sample::record)
        .toList();
  }

  /**
   * The rows of each request.
   *
   * @param checked the fields that the pass read, which are known to be readable
   */
  final List<List<Sample>> fetch(List<Request> requests, List<Field> checked) {
    if (requests.stream().allMatch(request -> request.positions().isEmpty())) {
      return Collections.nCopies(requests.size(), List.of());
    }
    Stream<Field> readable =
        pass.table().schema().fields().stream().filter(field -> field.type().isReadable());
    try {
      return fetchFields(requests, Stream.concat(readable, checked.stream()).distinct().toList());
    } catch (PropolisException e) {
      if (!Set.of(
              ErrorCode.SCHEMA_MISMATCH,
              ErrorCode.UNSUPPORTED_FILE,
              ErrorCode.ACCESS_DENIED,
              ErrorCode.HIVESERVER2_ERROR)
          .contains(e.code())) {
        throw e;
      }
      pass.table().warn("Failing rows show only the checked columns. " + e.getMessage());
      return fetchFields(requests, checked);
    }
  }

  final Sample sample(
      @Nullable String partition,
      @Nullable String file,
      @Nullable Long number,
      List<Field> fields,
      Batch batch,
      int row) {
    Map<String, @Nullable Object> real = new HashMap<>();
    Map<String, @Nullable Object> masked = new HashMap<>();
    Map<String, @Nullable Object> shown = new LinkedHashMap<>();
    List<String> truncated = new ArrayList<>();
    for (Field field : fields) {
      Object value = batch.column(field).get(row);
      // Masked first, so that a number which the cut would halve is still found.
      Object safe = masking.show(field, value);
      if (columns.contains(field)) {
        real.put(field.name(), value);
        masked.put(field.name(), safe);
      }
      String text =
          safe == null || safe instanceof String
              ? (String) safe
              : field.type().isNested() ? Json.write(safe) : null;
      int limit = value instanceof byte[] ? 2 * MAX_VALUE_LENGTH : MAX_VALUE_LENGTH;
      if (text != null && text.codePointCount(0, text.length()) > limit) {
        safe = text.substring(0, text.offsetByCodePoints(0, limit));
        truncated.add(field.name());
      }
      shown.put(field.name(), safe);
    }
    long hash = masking.fingerprint(real, masked);
    return new Sample(
        batch.position(row),
        new Anomaly.SourceRecord(
            masking.showPlace(partition), masking.showPlace(file), number, shown, truncated, null),
        masking.fingerprintsTellRowsApart()
            ? hash
            : Fingerprints.of(
                masking.showPlace(file), number == null ? batch.position(row) : number));
  }
}
