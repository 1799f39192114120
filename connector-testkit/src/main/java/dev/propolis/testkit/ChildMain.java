package dev.propolis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * The entry point of every child JVM. It runs a server's main class, which returns once the server
 * is up. It also passes on the parent's commands, and ties the process and its folder to the
 * parent's life.
 */
final class ChildMain {
  static final String READY = "The test server is ready";
  static final String DONE = "done: ";
  static final String FAILED = "failed: ";

  /** A folder on the classpath, below the working directory. */
  static final String CLASS_FOLDER = "classes";

  private static volatile ChildCommands commands =
      (name, arguments) -> {
        throw new UnsupportedOperationException(name);
      };

  private ChildMain() {}

  /** Names what carries out the parent's commands. */
  static void obey(ChildCommands handler) {
    commands = handler;
  }

  /** Takes the folder to remove, the server's main class, and then that class's arguments. */
  public static void main(String[] args) {
    Path directory = Path.of(args[0]);
    // Standard output carries the replies, so all that a server prints must go to the log.
    System.setOut(System.err);
    // Ctrl-C in a terminal signals the child as well as the parent.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Directories.delete(directory)));
    new Thread(() -> haltWithParent(directory), "parent-watch").start();
    try {
      LoopbackOnly.enforce();
      Class.forName(args[1])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
      System.out.println(READY);
    } catch (InvocationTargetException e) {
      fail(e.getTargetException());
    } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError e) {
      fail(e);
    }
  }

  /** Ends the process but leaves its folder, because the parent has yet to read the log. */
  private static void fail(Throwable failure) {
    failure.printStackTrace();
    Runtime.getRuntime().halt(1);
  }

  /** The system closes the pipe to standard input however the parent ends, even by SIGKILL. */
  private static void haltWithParent(Path directory) {
    try {
      readCommands();
    } catch (EOFException e) {
      System.err.println("The parent has ended");
    } catch (IOException e) {
      System.err.println("Lost the pipe from the parent: " + e);
    }
    try {
      Directories.delete(directory);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void readCommands() throws IOException {
    DataInputStream input = new DataInputStream(System.in);
    PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    // A command that hangs must not keep this thread from seeing the parent end.
    Executor worker = Executors.newSingleThreadExecutor();
    while (true) {
      List<String> command = new ArrayList<>();
      for (int words = input.readInt(); words > 0; words--) {
        command.add(input.readUTF());
      }
      worker.execute(() -> replies.println(replyTo(command).replaceAll("\\R", " ")));
    }
  }

  private static String replyTo(List<String> command) {
    try {
      return DONE + commands.run(command.get(0), command.subList(1, command.size()));
    } catch (Exception | Error e) {
      e.printStackTrace();
      return FAILED + e;
    }
  }
}
