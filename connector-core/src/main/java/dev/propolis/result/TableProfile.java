package dev.propolis.result;

import dev.propolis.error.Problem;
import dev.propolis.type.Field;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The profile of one table. {@link TableResult} describes the other components.
 *
 * @param fields a profile for each field that was read, in the order asked for
 * @param unreadFields the fields whose type is not decoded, and about which nothing is known
 * @param correlations if they were asked for
 */
public record TableProfile(
    String database,
    String name,
    Route route,
    TableStatus status,
    @Nullable Problem problem,
    boolean partial,
    long rowCount,
    long filesRead,
    long bytesRead,
    List<FieldProfile> fields,
    List<Field> unreadFields,
    List<Correlation> correlations,
    List<String> warnings)
    implements TableResult {
  public TableProfile {
    fields = List.copyOf(fields);
    unreadFields = List.copyOf(unreadFields);
    warnings = List.copyOf(warnings);
    correlations = List.copyOf(correlations);
  }

  /** Pearson's coefficient, over the rows in which both fields are finite. */
  public record Correlation(String field, String other, double coefficient) {}

  /**
   * The profile of a field.
   *
   * @throws NoSuchElementException if the field was not profiled
   */
  public FieldProfile field(String fieldName) {
    return fields.stream()
        .filter(field -> field.name().equalsIgnoreCase(fieldName))
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("Field " + fieldName + " was not profiled"));
  }
}
