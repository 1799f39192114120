package dev.propolis.testkit;

import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * Stands in for every remote file system inside the metastore, which looks at each location it is
 * given. Here every path is an empty directory, so no host is contacted.
 */
final class OfflineFileSystem extends FileSystem {
  private static final String REMOTE_SCHEMES =
      "hdfs webhdfs swebhdfs viewfs har ofs o3fs s3 s3a s3n gs abfs abfss adl wasb wasbs oss"
          + " ftp sftp http https";

  private URI root = URI.create("offline:/");

  /** Returns the Hadoop settings that put this class in charge of every remote scheme. */
  static Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    for (String scheme : REMOTE_SCHEMES.split(" ", -1)) {
      settings.put("fs." + scheme + ".impl", OfflineFileSystem.class.getName());
    }
    return settings;
  }

  @Override
  public void initialize(URI location, Configuration conf) throws IOException {
    super.initialize(location, conf);
    root = location.resolve("/");
  }

  @Override
  public URI getUri() {
    return root;
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path(root);
  }

  @Override
  public void setWorkingDirectory(Path directory) {}

  @Override
  public FileStatus getFileStatus(Path path) {
    return new FileStatus(0, true, 0, 0, 0, path);
  }

  @Override
  public FileStatus[] listStatus(Path path) {
    return new FileStatus[0];
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) {
    return true;
  }

  @Override
  public boolean rename(Path source, Path target) {
    return true;
  }

  @Override
  public boolean delete(Path path, boolean recursive) {
    return true;
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    throw noFiles(path);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    throw noFiles(path);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress)
      throws IOException {
    throw noFiles(path);
  }

  private static IOException noFiles(Path path) {
    return new IOException("The test metastore has no access to remote files: " + path);
  }
}
