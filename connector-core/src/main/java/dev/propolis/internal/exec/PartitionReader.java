package dev.propolis.internal.exec;

import dev.propolis.internal.source.TableFiles;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Reads partitions that have been listed, and makes sure that their files are the same afterwards.
 */
public interface PartitionReader {
  /** The state of some rows, their number, and what was odd about their files. */
  record Reading<A>(A state, long rowCount, Collection<String> warnings) {}

  <A extends Accumulator<A>> Reading<A> readTogether(
      List<TableFiles.Part> partitions, List<Field> fields, States<A> states);

  /** Hands over each partition in turn. The keys in its state may be gone after the call. */
  <A extends Accumulator<A>> void readEach(
      List<TableFiles.Part> partitions,
      List<Field> fields,
      States<A> states,
      BiConsumer<TableFiles.Part, Reading<A>> finished);
}
