package dev.propolis.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.exec.Workshop;
import dev.propolis.internal.support.Problems;
import dev.propolis.spi.Runner;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** What a task made, and the workshop that holds its keys. */
final class TaskOutput implements Runner.Output {
  private final Workshop workshop;
  private final List<Map.Entry<String, KeyExchange.Parcel>> parcels = new ArrayList<>();
  private byte[] state = {};
  private long rowsRead;

  /** A block is the name of an exchange, and some of its records. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Block(String name, byte[] records) {
    byte[] toBytes() {
      byte[] text = name.getBytes(UTF_8);
      return ByteBuffer.allocate(Integer.BYTES + text.length + records.length)
          .putInt(text.length)
          .put(text)
          .put(records)
          .array();
    }

    static Block of(byte[] bytes) {
      int length = ByteBuffer.wrap(bytes).getInt();
      return new Block(
          new String(bytes, Integer.BYTES, length, UTF_8),
          Arrays.copyOfRange(bytes, Integer.BYTES + length, bytes.length));
    }
  }

  /** Does a task's work, and returns its state. */
  interface Work {
    byte[] run(TaskOutput output) throws IOException;
  }

  private TaskOutput(Workshop workshop) {
    this.workshop = workshop;
  }

  /** A cluster logs what a task throws, so no cause goes with it: that might quote a row. */
  static TaskOutput of(Runner.Machine machine, Work work) {
    TaskOutput output = new TaskOutput(new Workshop(machine));
    boolean isMade = false;
    try {
      output.state = work.run(output);
      isMade = true;
      return output;
    } catch (PropolisException e) {
      throw new PropolisException(e.problem(), null);
    } catch (IOException e) {
      throw new PropolisException(
          ErrorCode.STORAGE_ERROR, "A file system could not be closed: " + e.getMessage());
    } catch (OutOfMemoryError e) {
      throw new PropolisException(
          ErrorCode.MEMORY_LIMIT,
          "An executor's heap ran out. Give it more memory for each core, or use fewer columns.");
    } catch (LinkageError e) {
      throw new PropolisException(
          ErrorCode.CLUSTER_FAILED, "An executor's classes do not fit together: " + e + ".");
    } catch (RuntimeException | AssertionError e) {
      throw new PropolisException(
          ErrorCode.CLUSTER_FAILED, "A task threw " + Problems.describe(e) + ".");
    } finally {
      if (!isMade) {
        output.close();
      }
    }
  }

  /** For work that makes only a state. */
  static byte[] stateOf(Runner.Machine machine, Work work) {
    try (TaskOutput output = of(machine, work)) {
      return output.state;
    }
  }

  Workshop workshop() {
    return workshop;
  }

  void ship(String name, List<KeyExchange.Parcel> more) {
    more.forEach(parcel -> parcels.add(Map.entry(name, parcel)));
  }

  void countRows(long rows) {
    rowsRead = rows;
  }

  @Override
  public byte[] state() {
    return state;
  }

  @Override
  public long rowsRead() {
    return rowsRead;
  }

  @Override
  public Iterator<Map.Entry<Integer, byte[]>> blocks() {
    return parcels.stream()
        .map(named ->
            Map.entry(
                named.getValue().bucket(),
                new Block(named.getKey(), named.getValue().records().get()).toBytes()))
        .iterator();
  }

  @Override
  public void close() {
    workshop.close();
  }
}
