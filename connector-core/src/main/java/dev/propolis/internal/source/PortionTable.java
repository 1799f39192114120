package dev.propolis.internal.source;

import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.expr.Filter;
import dev.propolis.type.Field;
import java.util.List;

/** What one task of a cluster sees of a table. It needs no metastore. */
final class PortionTable extends NativeTable {
  private final Portion portion;

  PortionTable(TableRecord outline, FileAccess access, Portion portion) {
    super(outline, access);
    this.portion = portion;
  }

  @Override
  public Splits splits(Filter where, Filter needed, List<Field> fields) {
    return new FileSplits(
        this,
        new Lookahead<>(
            portion.listings().iterator(),
            listing -> listing,
            access.waiting(),
            FileSplits.READ_AHEAD),
        portion.listings().size(),
        portion.firstNumbers(),
        planner(where, fields).andThen(file -> file.part(portion.part(), portion.parts())),
        keeper(where));
  }

  @Override
  protected List<String> allPartitionNames() {
    return List.copyOf(portion.firstNumbers().keySet());
  }
}
