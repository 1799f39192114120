package dev.propolis.internal.hs2;

import dev.propolis.internal.thrift.Endpoint;
import org.apache.hive.service.rpc.thrift.TCLIService;

/** A way to one server, which carries one call at a time. Any thread may close it. */
record Link(Endpoint endpoint, TCLIService.Client client, Runnable closer)
    implements AutoCloseable {
  @Override
  public void close() {
    closer.run();
  }
}
