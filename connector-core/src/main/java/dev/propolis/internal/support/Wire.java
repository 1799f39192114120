package dev.propolis.internal.support;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;

/**
 * Turns values into bytes and back, between machines that run the same job. Nothing is stored so.
 */
public final class Wire {
  private Wire() {}

  /** Writes something. */
  public interface Writer {
    void writeTo(ObjectOutputStream out) throws IOException;
  }

  /** Reads it. */
  public interface Reader<T> {
    T readFrom(ObjectInputStream in) throws IOException, ClassNotFoundException;
  }

  public static byte[] write(Serializable value) {
    return writeWith(out -> out.writeObject(value));
  }

  public static byte[] writeWith(Writer writer) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      writer.writeTo(out);
    } catch (NotSerializableException e) {
      throw new PropolisException(
          ErrorCode.CLUSTER_FAILED,
          "The rule cannot be sent to the cluster, because it holds a "
              + e.getMessage()
              + ". Make that Serializable, or make the rule a static class without it.",
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static <T> T read(byte[] bytes, Class<T> type) {
    return readWith(bytes, in -> type.cast(in.readObject()));
  }

  public static <T> T readWith(byte[] bytes, Reader<T> reader) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return reader.readFrom(in);
    } catch (IOException | ClassNotFoundException e) {
      throw new PropolisException(
          ErrorCode.CLUSTER_FAILED,
          "A state cannot be read ("
              + e.getClass().getName()
              + "). Give the driver and the executors the same jars.",
          e);
    }
  }
}
