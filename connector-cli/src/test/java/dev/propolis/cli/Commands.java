package dev.propolis.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.cli.ChildProgram.Outcome;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Runs the command in this JVM. */
final class Commands {
  private Commands() {}

  static Outcome run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    assertThat(out + "" + err)
        .doesNotContainPattern("[\\p{Cc}\\u202e&&[^\\n]]")
        .doesNotContain("Exception");
    return new Outcome(code, out.toString(), err.toString());
  }

  /** An address on this machine at which nothing listens. */
  static String deadAddress() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + free.getLocalPort();
    }
  }
}
