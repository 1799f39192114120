package dev.propolis.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The entry point of every child JVM. It runs a server's main class and ties the process and its
 * folder to the parent's life.
 */
final class ChildMain {
  private ChildMain() {}

  /** Takes the folder to remove, the server's main class, and then that class's arguments. */
  public static void main(String[] args) {
    Path directory = Path.of(args[0]);
    // Ctrl-C in a terminal signals the child as well as the parent.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Directories.delete(directory)));
    new Thread(() -> haltWithParent(directory), "parent-watch").start();
    try {
      Class.forName(args[1])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
    } catch (InvocationTargetException e) {
      fail(e.getTargetException());
    } catch (ReflectiveOperationException | LinkageError e) {
      fail(e);
    }
  }

  /** Ends the process but leaves its folder, because the parent has yet to read the log. */
  static void fail(Throwable failure) {
    failure.printStackTrace();
    Runtime.getRuntime().halt(1);
  }

  /** The system closes the pipe to standard input however the parent ends, even by SIGKILL. */
  private static void haltWithParent(Path directory) {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.err.println("Lost the pipe from the parent: " + e);
    }
    try {
      Directories.delete(directory);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
