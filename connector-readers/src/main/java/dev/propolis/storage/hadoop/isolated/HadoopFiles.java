package dev.propolis.storage.hadoop.isolated;

import dev.propolis.storage.FileEntry;
import dev.propolis.storage.Location;
import dev.propolis.storage.Storage;
import dev.propolis.storage.StorageException;
import dev.propolis.storage.hadoop.Mounter;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.ipc.RemoteException;
import org.jspecify.annotations.Nullable;

/** One Hadoop file system, made outside Hadoop's cache, as {@link Storage}. */
abstract class HadoopFiles implements Mounter.Mounted {
  final Location root;
  final FileSystem files;

  HadoopFiles(Location root, FileSystem files) {
    this.root = root;
    this.files = files;
  }

  /** What tells this file from another with the same name, length and time. */
  abstract String version(FileStatus status);

  /** The failure in our own words, if its cause is known. */
  abstract @Nullable StorageException explain(Throwable cause);

  interface Call<T> {
    T call() throws IOException;
  }

  /** Calls Hadoop, and looks through the causes of a failure for one that can be explained. */
  final <T> T guard(Call<T> call) throws IOException {
    try {
      return call.call();
    } catch (StorageException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      if (e instanceof FileNotFoundException) {
        throw new NoSuchFileException(e.getMessage());
      }
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        StorageException known = explain(cause);
        if (known != null) {
          throw known;
        }
      }
      throw new IOException(firstLine(e), e);
    }
  }

  /** A server's message may go on with its stack trace. */
  static String firstLine(Throwable failure) {
    return String.valueOf(failure.getMessage())
        .lines()
        .findFirst()
        .orElse("")
        .replaceFirst("\\.$", "");
  }

  /** By its parts, so that Hadoop decodes nothing in it. */
  final Path path(String location) {
    return new Path(
        root.scheme(),
        files.getUri().getAuthority(),
        location.substring(root.fileSystem().length()));
  }

  FileStatus[] statuses(Path directory) throws IOException {
    return files.listStatus(directory);
  }

  @Override
  public final List<FileEntry> list(String location) throws IOException {
    List<FileEntry> entries = new ArrayList<>();
    for (FileStatus status : guard(() -> statuses(path(location)))) {
      String child = root.fileSystem() + status.getPath().toUri().getPath();
      entries.add(
          status.isDirectory()
              ? new FileEntry(child, true, 0, 0, "")
              : new FileEntry(
                  child, false, status.getLen(), status.getModificationTime(), version(status)));
    }
    return entries;
  }

  @Override
  public final void remove(String location) throws IOException {
    guard(() -> {
      try {
        return files.delete(path(location), false);
      } catch (PathIsNotEmptyDirectoryException asAgreed) {
        return false;
      } catch (RemoteException e) {
        if (e.unwrapRemoteException() instanceof PathIsNotEmptyDirectoryException) {
          return false;
        }
        throw e;
      }
    });
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
