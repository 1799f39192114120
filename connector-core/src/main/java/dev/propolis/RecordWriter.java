package dev.propolis;

import static java.util.stream.Collectors.joining;

import dev.propolis.convert.Fitting;
import dev.propolis.convert.Misfit;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.support.Wording;
import dev.propolis.internal.write.Writing;
import dev.propolis.result.WriteResult;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes records, on one thread, and commits them all at once. The first failure ends it, and so
 * does closing it without a commit. Neither leaves a row in a Parquet or ORC table.
 */
public final class RecordWriter implements AutoCloseable {
  private final Writing writing;
  private final List<Field> withKeys;
  private final List<Fitting> fittings;
  private long taken;
  private long written;
  private @Nullable String end;

  RecordWriter(Writing writing) {
    this.writing = writing;
    this.withKeys = writing.table().fields();
    this.fittings = fields().stream().map(Fitting::new).toList();
  }

  /** The columns that a record has values for. Partition keys are not among them. */
  public List<Field> fields() {
    return writing.table().columns();
  }

  /** Takes a value for each of the {@link #fields}, in their order. */
  public void write(@Nullable Object... values) {
    // A lone null arrives as no array.
    take(() -> values == null ? Collections.singletonList(null) : Arrays.asList(values));
  }

  /**
   * Takes values by column, in any letter case, such as {@link Row#toMap}. A column that is left
   * out is NULL. A partition key may be among them if it has the value that is being written to.
   */
  public void writeByName(Map<String, ? extends @Nullable Object> values) {
    take(() -> {
      List<@Nullable Object> inOrder =
          Fitting.inOrder(
              withKeys, values, name -> new Misfit(name, "is no column, or is given twice"));
      for (int i = fittings.size(); i < withKeys.size(); i++) {
        boolean isGiven =
            values.keySet().stream().anyMatch(withKeys.get(i).name()::equalsIgnoreCase);
        if (isGiven && !writing.isInPartition(withKeys.get(i), inOrder.get(i))) {
          throw new Misfit(
              withKeys.get(i), "belongs to another partition than the one being written");
        }
      }
      return inOrder.subList(0, fittings.size());
    });
  }

  private void take(Supplier<List<@Nullable Object>> record) {
    requireOpen();
    taken++;
    try {
      writing.sink().add(fitted(record.get()));
    } catch (Misfit e) {
      throw failed(invalid(e.getMessage() + "."));
    } catch (PropolisException e) {
      throw failed(e);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private List<@Nullable Object> fitted(List<@Nullable Object> values) {
    if (values.size() != fittings.size()) {
      throw invalid(
          "it has "
              + Wording.count(values.size(), "value")
              + " for "
              + Wording.count(fittings.size(), "column")
              + ": "
              + fields().stream().map(Field::name).collect(joining(", "))
              + ".");
    }
    List<@Nullable Object> fitted = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      fitted.add(fittings.get(i).apply(values.get(i)));
    }
    return fitted;
  }

  private PropolisException invalid(String finding) {
    return new PropolisException(
        ErrorCode.INVALID_RECORD,
        "Record " + taken + " does not fit " + writing.table() + ": " + finding);
  }

  /** Makes the records visible, and ends the writer. */
  public WriteResult commit() {
    requireOpen();
    try {
      written = writing.sink().commit();
    } catch (PropolisException e) {
      throw failed(e);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
    end = "has committed";
    TableRecord table = writing.table();
    return new WriteResult(
        table.database(), table.name(), writing.partition(), written, writing.sink().warnings());
  }

  /**
   * How many records are known to be in the table, once the writer has ended. Without a commit,
   * that is 0 unless a storage handler cannot take records back.
   */
  public long written() {
    return written;
  }

  private PropolisException failed(PropolisException failure) {
    abort("has failed");
    if (failure.code() == ErrorCode.OUTCOME_UNKNOWN) {
      return failure;
    }
    String aftermath =
        written == 0 && failure.code() != ErrorCode.WRITE_FAILED
            ? "No record was written."
            : "Records known to be written, which stay: " + written + ".";
    Problem problem = failure.problem();
    return new PropolisException(
        new Problem(problem.code(), problem.reason(), problem.message() + " " + aftermath),
        failure.getCause());
  }

  private void requireOpen() {
    if (end != null) {
      throw new IllegalStateException("This writer " + end + ". Open another one.");
    }
  }

  private void abort(String why) {
    if (end == null) {
      end = why;
      written = writing.sink().abort();
    }
  }

  /** Gives up the records, unless they have been committed. */
  @Override
  public void close() {
    abort("is closed");
  }
}
