package dev.propolis.internal.cluster;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.support.Blobs;
import dev.propolis.internal.support.Wire;
import dev.propolis.spi.Runner;
import java.util.ArrayList;
import java.util.List;

/** Ships the keys that it is given. */
record UploadTask(String name) implements Runner.Task {
  // About 4 MB, unless single keys are huge.
  private static final int PARCELS_PER_TASK = 256;

  static List<byte[]> inputs(KeyExchange keys, long memoryBytes) {
    List<KeyExchange.Parcel> parcels = keys.ship();
    if (parcels.stream().mapToLong(KeyExchange.Parcel::length).sum() > memoryBytes) {
      throw new PropolisException(
          ErrorCode.MEMORY_LIMIT,
          "The reference is read through HiveServer2, so its keys must fit in the driver's memory. Raise memory, or copy it to a Parquet or ORC table.");
    }
    List<byte[]> inputs = new ArrayList<>();
    Lookahead.inBatches(parcels, PARCELS_PER_TASK)
        .forEachRemaining(some ->
            inputs.add(
                Wire.writeWith(out -> {
                  out.writeInt(some.size());
                  for (KeyExchange.Parcel parcel : some) {
                    out.writeInt(parcel.bucket());
                    Blobs.write(out, parcel.records().get());
                  }
                })));
    return inputs;
  }

  @Override
  public Runner.Output run(byte[] input, Runner.Machine machine) {
    return TaskOutput.of(
        machine,
        output ->
            Wire.readWith(
                input,
                in -> {
                  for (int left = in.readInt(); left > 0; left--) {
                    int bucket = in.readInt();
                    byte[] records = Blobs.read(in);
                    output.ship(
                        name,
                        List.of(new KeyExchange.Parcel(bucket, records.length, () -> records)));
                  }
                  return new byte[0];
                }));
  }
}
