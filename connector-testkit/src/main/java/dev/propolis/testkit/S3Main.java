package dev.propolis.testkit;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStore;
import org.jclouds.blobstore.BlobStoreContext;
import org.jclouds.blobstore.domain.PageSet;
import org.jclouds.blobstore.domain.StorageMetadata;
import org.jclouds.blobstore.options.ListContainerOptions;

/** Runs S3Proxy in the child JVM, and puts fixtures straight into its store. */
final class S3Main implements ChildCommands {
  private final BlobStore store;
  private final int port;

  private S3Main(BlobStore store, int port) {
    this.store = store;
    this.port = port;
  }

  /** Takes the access key and the secret key. */
  public static void main(String[] args) throws Exception {
    // Unlike the file system store, this one has no folders, just as S3 has none.
    BlobStore store =
        ContextBuilder.newBuilder("transient")
            .credentials("unused", "unused")
            .build(BlobStoreContext.class)
            .getBlobStore();
    S3Proxy proxy =
        S3Proxy.builder()
            .blobStore(store)
            .endpoint(URI.create("http://" + Ports.ADDRESS + ":0"))
            .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, args[0], args[1])
            .ignoreUnknownHeaders(true)
            .build();
    proxy.start();
    ChildMain.obey(new S3Main(store, proxy.getPort()));
  }

  @Override
  public String run(String name, List<String> arguments) throws IOException {
    switch (name) {
      case "locate" -> {
        return Integer.toString(port);
      }
      case "create" -> store.createContainerInLocation(null, arguments.get(0));
      case "upload" -> {
        byte[] bytes = Files.readAllBytes(Path.of(arguments.get(2)));
        store.putBlob(arguments.get(0), store.blobBuilder(arguments.get(1)).payload(bytes).build());
      }
      case "delete" -> delete(arguments.get(0), arguments.get(1));
      default -> throw new UnsupportedOperationException(name);
    }
    return "";
  }

  private void delete(String bucket, String key) {
    store.removeBlob(bucket, key);
    String folder = key.isEmpty() || key.endsWith("/") ? key : key + "/";
    PageSet<? extends StorageMetadata> page;
    do {
      page = store.list(bucket, new ListContainerOptions().prefix(folder).recursive());
      page.forEach(object -> store.removeBlob(bucket, object.getName()));
    } while (page.getNextMarker() != null);
  }
}
