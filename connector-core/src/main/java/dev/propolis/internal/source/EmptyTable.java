package dev.propolis.internal.source;

import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.expr.Filter;
import dev.propolis.result.Route;
import dev.propolis.type.Field;
import java.util.List;
import java.util.NoSuchElementException;

/** A table's fields without its rows, to which checks are bound on another machine. */
public final class EmptyTable extends Table {
  public EmptyTable(TableRecord outline) {
    super(outline, outline.fields());
  }

  @Override
  public Route route() {
    return Route.NATIVE;
  }

  @Override
  public Splits splits(Filter where, Filter needed, List<Field> fields) {
    return new Splits() {
      @Override
      public boolean hasNext() {
        return false;
      }

      @Override
      public Split next() {
        throw new NoSuchElementException();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public long measure(Filter where, Filter needed, List<Field> fields) {
    return 0;
  }

  @Override
  protected List<String> allPartitionNames() {
    return List.of();
  }
}
