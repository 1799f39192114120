package dev.propolis.storage.hadoop.isolated;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.storage.FileEntry;
import dev.propolis.storage.InputFile;
import dev.propolis.storage.Location;
import dev.propolis.storage.StorageException;
import dev.propolis.storage.StorageException.Kind;
import dev.propolis.storage.hadoop.HadoopOptions;
import dev.propolis.storage.hadoop.Mounter;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.CredentialInitializationException;
import org.apache.hadoop.fs.s3a.RemoteFileChangedException;
import org.apache.hadoop.fs.s3a.S3AFileStatus;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.UnknownStoreException;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/**
 * Opens an S3 bucket with the deployment's settings, and those that the host gave the connection.
 */
public final class S3Mounter implements Mounter {
  private static final String PREFIX = "fs.s3a.";
  private static final String PROVIDERS = "aws.credentials.provider";
  private static final String KEY_PROVIDERS =
      "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider";

  @Override
  public Mounted mount(Location location, HadoopOptions options) throws IOException {
    S3 bucket = new S3(location, options.timeout());
    return bucket.guard(() -> {
      Users.initializeAs(
          Users.create(options),
          bucket.files,
          URI.create(location.fileSystem()),
          settings(location.authority(), options));
      return bucket;
    });
  }

  private static Configuration settings(String bucket, HadoopOptions options) {
    Configuration defaults = new Configuration(false);
    // Hadoop's own list knows neither profiles nor web identities.
    defaults.set(
        PREFIX + PROVIDERS,
        KEY_PROVIDERS + ",software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider");
    defaults.set(PREFIX + "connection.timeout", options.timeout().toMillis() + "ms");
    defaults.set(
        PREFIX + "connection.establish.timeout", options.connectTimeout().toMillis() + "ms");
    // These two multiply: the first is the SDK's, and the second Hadoop's around it.
    defaults.setInt(PREFIX + "attempts.maximum", 2);
    defaults.setInt(PREFIX + "retry.limit", 2);
    // As many as list at once. Each request would start another thread, until there are 96.
    defaults.setInt(PREFIX + "threads.max", 32);
    // Buffers on disk would put a file system in Hadoop's cache, with its shutdown hook.
    defaults.set(PREFIX + "fast.upload.buffer", "array");
    defaults.set(PREFIX + "multipart.size", "16M");
    defaults.setInt(PREFIX + "fast.upload.active.blocks", 2);

    Configuration settings = new Configuration(false);
    settings.addResource("core-default.xml");
    settings.addResource(defaults);
    options.s3Files().forEach(settings::addResource);

    Map<String, String> own = new HashMap<>();
    if (options.s3Settings().containsKey(PREFIX + "access.key")) {
      // A connection with keys of its own never falls back on the deployment's.
      own.putAll(
          Map.of(
              PREFIX + PROVIDERS,
              KEY_PROVIDERS,
              PREFIX + "session.token",
              "",
              PREFIX + "security.credential.provider.path",
              "",
              PREFIX + "delegation.token.binding",
              ""));
      settings.unset("hadoop.security.credential.provider.path");
    }
    own.putAll(options.s3Settings());
    // The default stream reads ahead by itself, and would fetch columns that nobody needs.
    own.putAll(
        Map.of(PREFIX + "input.stream.type", "classic", PREFIX + "prefetch.enabled", "false"));
    own.forEach((key, value) -> {
      String forBucket =
          key.replaceFirst(
              "^fs\\.s3a\\.", Matcher.quoteReplacement(PREFIX + "bucket." + bucket + "."));
      if (!own.containsKey(forBucket)) {
        settings.unset(forBucket);
      }
      settings.set(key, value);
    });
    return settings;
  }

  private static final class S3 extends HadoopFiles {
    private final Duration timeout;

    S3(Location root, Duration timeout) {
      super(root, new S3AFileSystem());
      this.timeout = timeout;
    }

    /**
     * The settings in effect, into which Hadoop has folded this bucket's. Other buckets' stay here.
     */
    @Override
    public HadoopOptions.Loan lend() {
      Map<String, String> settings = new HashMap<>();
      files
          .getConf()
          .getPropsWithPrefix(PREFIX)
          .forEach((key, value) -> {
            if (!key.startsWith("bucket.")) {
              settings.put(PREFIX + key, value);
            }
          });
      return () -> new HadoopOptions(Map.of(), List.of(), settings, timeout, null, null);
    }

    @Override
    String version(FileStatus status) {
      return requireNonNullElse(((S3AFileStatus) status).getEtag(), "");
    }

    /** S3 lists an absent directory as empty. An answer of 404 comes from something else. */
    @Override
    FileStatus[] statuses(Path directory) throws IOException {
      try {
        return super.statuses(directory);
      } catch (FileNotFoundException e) {
        if (e.getCause() == null) {
          throw e;
        }
        throw new StorageException(
            Kind.UNKNOWN_FILE_SYSTEM,
            "the endpoint answers a listing with 404, which S3 does not. Check fs.s3a.endpoint",
            e);
      }
    }

    /** Each read is one ranged GET, which S3 answers only if the ETag is still the listed one. */
    @Override
    public InputFile open(FileEntry entry) {
      Path path = path(entry.location());
      FileStatus listed =
          new S3AFileStatus(
              entry.length(),
              entry.modifiedMillis(),
              path,
              1,
              "",
              entry.version().isEmpty() ? null : entry.version(),
              null);
      return InputFile.of(
          entry.length(),
          (position, into, offset, length) ->
              guard(() -> {
                try (FSDataInputStream stream =
                    FutureIO.awaitFuture(
                        files
                            .openFile(path)
                            .withFileStatus(listed)
                            .opt("fs.option.openfile.read.policy", "random")
                            .opt(PREFIX + "readahead.range", "0")
                            .build())) {
                  stream.readFully(position, into, offset, length);
                }
                return length;
              }),
          () -> {});
    }

    /** An object appears only once its stream is closed, so a stream that failed must never be. */
    @Override
    public void publish(InputStream content, String location) throws IOException {
      guard(() -> {
        FSDataOutputStream object = files.create(path(location), true);
        try {
          content.transferTo(object);
        } catch (IOException | RuntimeException | Error e) {
          object.abort();
          throw e;
        }
        object.close();
        return location;
      });
    }

    /** S3's own messages are not passed on, since some quote the access key or the signature. */
    @Override
    @Nullable StorageException explain(Throwable cause) {
      if (cause instanceof UnknownStoreException) {
        return new StorageException(
            Kind.UNKNOWN_FILE_SYSTEM,
            "there is no bucket " + root.authority() + ". Check the location, and fs.s3a.endpoint",
            cause);
      }
      if (cause instanceof RemoteFileChangedException) {
        return StorageException.changed(cause);
      }
      if (cause instanceof CredentialInitializationException
          || cause.getCause() instanceof CredentialInitializationException) {
        return new StorageException(
            Kind.AUTHENTICATION,
            "no S3 credentials were found. Give the deployment a role, a profile or AWS_ACCESS_KEY_ID, or the connection keys of its own",
            cause);
      }
      if (cause instanceof AccessDeniedException) {
        return new StorageException(
            Kind.DENIED,
            "S3 refused the request. Check the credentials, and that they allow s3:ListBucket and s3:GetObject, and for writing s3:PutObject and s3:DeleteObject",
            null);
      }
      return cause instanceof ConnectException
              || cause instanceof SocketTimeoutException
              || cause instanceof UnknownHostException
          ? new StorageException(
              Kind.UNREACHABLE,
              "S3 does not answer. Check fs.s3a.endpoint, and any firewall or proxy",
              cause)
          : null;
    }
  }
}
