package dev.propolis.testkit;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parent's end of {@link HiveServerMain}. */
record HiveServerProcess(ChildJvm jvm, int metastorePort) {
  private static final String CLASSES =
      "HiveServerMain HiveSettings MetastoreSchema OwnSession FrontEnds FrontEnds$Binary"
          + " FrontEnds$Http PasswordCheck TezRepair TezRepair$Hook DenyingAuthorizer"
          + " DenyingAuthorizer$Factory MetastoreMain HiveVersion OfflineFileSystem SiteFiles";

  /** Hive 4.0 was written for Java 8, and reaches into these. */
  private static final String OPENED_PACKAGES =
      "java.lang java.lang.invoke java.lang.reflect java.io java.nio java.time java.util"
          + " java.util.concurrent java.util.concurrent.atomic java.util.regex sun.nio.ch"
          + " sun.nio.cs sun.util.calendar";

  /** A word of a command holds 65,535 bytes, and a character takes up to three. */
  private static final int WORD_LENGTH = 20_000;

  static HiveServerProcess start(@Nullable Kerberos kerberos) {
    List<Path> jars = ServerJars.hiveServer();
    Path distribution = ServerJars.metastoreDistribution();
    List<String> classes = prefixed(HiveServerProcess.class.getPackageName() + ".", CLASSES);
    List<String> options = new ArrayList<>(List.of("-Xmx2g"));
    prefixed("--add-opens=java.base/", OPENED_PACKAGES)
        .forEach(option -> options.add(option + "=ALL-UNNAMED"));
    return Ports.startOnOneOf(
        Ports::free,
        port -> {
          List<String> arguments =
              new ArrayList<>(List.of(Integer.toString(port), distribution.toString()));
          if (kerberos != null) {
            arguments.addAll(settings(kerberos));
          }
          return new HiveServerProcess(
              ChildJvm.start(classes, jars, options, arguments).awaitReady(), port);
        });
  }

  private static List<String> prefixed(String prefix, String words) {
    return Stream.of(words.split(" ", -1)).map(word -> prefix + word).toList();
  }

  private static List<String> settings(Kerberos kerberos) {
    String qop =
        switch (kerberos.protection()) {
          case AUTHENTICATION -> "auth";
          case INTEGRITY -> "auth-int";
          case PRIVACY -> "auth-conf";
        };
    return kerberos.settings(
        // Tez insists that the server's short name is that of the owner of its local files.
        "hadoop.security.auth_to_local=RULE:[2:$1](hive)s/.*/"
            + System.getProperty("user.name")
            + "/ DEFAULT",
        // Jobs name the renewer of their tokens, though there is no YARN.
        "yarn.resourcemanager.principal=" + kerberos.principal("hive"),
        "hive.server2.authentication=KERBEROS",
        "hive.server2.thrift.sasl.qop=" + qop,
        "hive.server2.authentication.kerberos.principal=" + kerberos.principal("hive"),
        "hive.server2.authentication.kerberos.keytab=" + kerberos.keytab("hive"),
        "hive.server2.authentication.spnego.principal=" + kerberos.principal("HTTP"),
        "hive.server2.authentication.spnego.keytab=" + kerberos.keytab("HTTP"));
  }

  /** Opens one more port with these {@code key=value} settings, and returns it. */
  int listen(List<String> settings) {
    return Ports.startOnOneOf(
        Ports::free,
        port -> {
          List<String> command = new ArrayList<>(List.of("listen"));
          command.addAll(settings);
          command.add("hive.server2.thrift.port=" + port);
          command.add("hive.server2.thrift.http.port=" + port);
          jvm.ask(command.toArray(String[]::new));
          return port;
        });
  }

  @SuppressWarnings("unchecked")
  List<List<Object>> run(String sql) {
    List<String> command = new ArrayList<>(List.of("run"));
    for (int from = 0; from < sql.length(); from += WORD_LENGTH) {
      command.add(sql.substring(from, Math.min(sql.length(), from + WORD_LENGTH)));
    }
    return (List<List<Object>>) answerTo(command.toArray(String[]::new));
  }

  @SuppressWarnings("unchecked")
  List<String> statements() {
    return (List<String>) answerTo("statements");
  }

  int count(String what) {
    return ((Long) answerTo("count-" + what)).intValue();
  }

  private Object answerTo(String... command) {
    byte[] bytes = Base64.getDecoder().decode(jvm.ask(command));
    try (ObjectInputStream input = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return input.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("Cannot read the test server's answer", e);
    }
  }
}
