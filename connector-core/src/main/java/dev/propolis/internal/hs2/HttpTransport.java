package dev.propolis.internal.hs2;

import dev.propolis.internal.thrift.ThriftSocket;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** Sends each Thrift call as one POST. Thrift's own HTTP transport uses JVM-wide settings. */
final class HttpTransport extends TIOStreamTransport {
  private final HttpClient client;
  private final Duration timeout;
  private final Requests requests;
  private final ByteArrayOutputStream call = new ByteArrayOutputStream();
  private volatile @Nullable Future<?> pending;

  interface Requests {
    HttpRequest.Builder next() throws IOException;
  }

  /** A reply other than 200. */
  static final class StatusException extends IOException {
    private static final long serialVersionUID = 1L;

    final int status;

    StatusException(int status) {
      super("HTTP " + status);
      this.status = status;
    }
  }

  HttpTransport(HttpClient client, Duration timeout, Requests requests) throws TTransportException {
    super(ThriftSocket.LIMITS);
    this.client = client;
    this.timeout = timeout;
    this.requests = requests;
    outputStream_ = call;
  }

  @Override
  public void flush() throws TTransportException {
    super.flush();
    try {
      Future<HttpResponse<byte[]>> reply =
          client.sendAsync(
              requests
                  .next()
                  .POST(HttpRequest.BodyPublishers.ofByteArray(call.toByteArray()))
                  .build(),
              HttpResponse.BodyHandlers.ofByteArray());
      pending = reply;
      // A request's own time-out would not cover the body.
      HttpResponse<byte[]> response = reply.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      if (response.statusCode() != 200) {
        throw new StatusException(response.statusCode());
      }
      inputStream_ = new ByteArrayInputStream(response.body());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TTransportException(e);
    } catch (IOException | ExecutionException | TimeoutException | CancellationException e) {
      throw new TTransportException(e);
    } finally {
      call.reset();
      close();
    }
  }

  /** Ends the call that is under way, if any. */
  @Override
  public void close() {
    Future<?> reply = pending;
    if (reply != null) {
      reply.cancel(true);
    }
  }
}
