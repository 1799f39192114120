package dev.propolis.internal.cluster;

import dev.propolis.internal.exec.Gathering;
import dev.propolis.internal.exec.PartitionReader;
import dev.propolis.internal.support.Wire;
import dev.propolis.spi.Accumulator;
import java.util.List;
import java.util.function.Supplier;

/** What comes back from some tasks. */
record Yield<A extends Accumulator<A>>(PartitionReader.Reading<A> reading, long bytesRead) {
  /** Reads the yields of consecutive rows, and makes one of them. */
  static <A extends Accumulator<A>> Yield<A> merge(List<byte[]> yields, Supplier<A> newState) {
    Gathering<A> total = new Gathering<>(newState.get());
    long bytesRead = 0;
    for (byte[] bytes : yields) {
      Yield<A> next = read(bytes, newState.get());
      total.add(next.reading());
      bytesRead += next.bytesRead();
    }
    return new Yield<>(total.reading(), bytesRead);
  }

  private static <A extends Accumulator<A>> Yield<A> read(byte[] bytes, A state) {
    return Wire.readWith(
        bytes,
        in -> {
          state.readFrom(in);
          return new Yield<>(
              new PartitionReader.Reading<>(
                  state, in.readLong(), List.of((String[]) in.readObject())),
              in.readLong());
        });
  }

  byte[] toBytes() {
    return Wire.writeWith(out -> {
      reading.state().writeTo(out);
      out.writeLong(reading.rowCount());
      out.writeObject(reading.warnings().toArray(String[]::new));
      out.writeLong(bytesRead);
    });
  }
}
