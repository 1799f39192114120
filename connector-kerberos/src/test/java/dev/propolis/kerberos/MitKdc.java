package dev.propolis.kerberos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One realm on MIT's KDC, run on loopback from a folder of its own. */
final class MitKdc implements AutoCloseable {
  private final String realm;
  private final Path folder;
  private final int port = Fixtures.freePort();
  private Process process;

  MitKdc(String realm, Path parent) throws Exception {
    assumeTrue(
        Stream.of("krb5kdc", "kdb5_util", "kadmin.local").allMatch(p -> find(p).isPresent()),
        "MIT Kerberos is absent: install krb5-kdc and krb5-admin-server");
    this.realm = realm;
    this.folder = Files.createTempDirectory(parent, "kdc");
    Files.writeString(
        folder.resolve("kdc.conf"),
        """
        [libdefaults]
        default_realm = REALM
        dns_lookup_kdc = false
        dns_lookup_realm = false
        [kdcdefaults]
        kdc_listen = 127.0.0.1:PORT
        kdc_tcp_listen = 127.0.0.1:PORT
        [realms]
        REALM = {
          database_name = FOLDER/principals
          key_stash_file = FOLDER/stash
          supported_enctypes = aes256-cts:normal aes128-cts:normal
        }
        [logging]
        default = FILE:FOLDER/log
        """
            .replace("REALM", realm)
            .replace("PORT", String.valueOf(port))
            .replace("FOLDER", folder.toString()));
    run("kdb5_util", "create", "-s", "-P", "master");
    process = start("krb5kdc", "-n");
    awaitPort();
  }

  void restartWith(String moreConf) throws Exception {
    close();
    Files.writeString(folder.resolve("kdc.conf"), moreConf, StandardOpenOption.APPEND);
    process = start("krb5kdc", "-n");
    awaitPort();
  }

  int port() {
    return port;
  }

  String conf() {
    return Fixtures.realm(realm, port);
  }

  /** Adds a principal that must pre-authenticate, unless an option says otherwise. */
  Path add(String name, String... options) throws Exception {
    admin("addprinc -randkey +requires_preauth " + String.join(" ", options) + " " + name);
    Path keytab = folder.resolve(name.replace('/', '-') + ".keytab");
    admin("ktadd -norandkey -k " + keytab + " " + name);
    return keytab;
  }

  void admin(String command) throws Exception {
    run("kadmin.local", command.split(" +", -1));
  }

  Kerberos.Builder settings(Path keytab) {
    return Kerberos.builder().keytab(keytab).krb5Conf(conf());
  }

  long logins(String user) throws IOException {
    return logLines("AS_REQ", "ISSUE", " " + user + "@");
  }

  long logLines(String... words) throws IOException {
    return Files.readAllLines(folder.resolve("log")).stream()
        .filter(line -> Stream.of(words).allMatch(line::contains))
        .count();
  }

  private void awaitPort() throws Exception {
    for (int attempt = 0; ; attempt++) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException e) {
        if (attempt == 1000 || !process.isAlive()) {
          close();
          throw new IOException("The KDC did not start: " + output(), e);
        }
        Thread.sleep(10);
      }
    }
  }

  private void run(String program, String... arguments) throws Exception {
    Process tool = start(program, arguments);
    if (!tool.waitFor(30, TimeUnit.SECONDS)) {
      tool.destroyForcibly();
    }
    assertThat(tool.waitFor()).as(output()).isZero();
  }

  private String output() throws IOException {
    return Files.readString(folder.resolve("output"));
  }

  private Process start(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(find(program).orElseThrow().toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("KRB5_CONFIG", folder.resolve("absent").toString());
    builder.environment().put("KRB5_KDC_PROFILE", folder.resolve("kdc.conf").toString());
    builder.redirectErrorStream(true).redirectOutput(folder.resolve("output").toFile());
    return builder.start();
  }

  private static Optional<Path> find(String program) {
    String folders = System.getenv("PATH") + File.pathSeparator + "/usr/sbin";
    return Stream.of(folders.split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
