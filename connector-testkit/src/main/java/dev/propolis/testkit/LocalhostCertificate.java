package dev.propolis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;

/** A self-signed certificate for the name {@code localhost}, and not for its address. */
record LocalhostCertificate(Path keyStore, Path trustStore) {
  static final String PASSWORD = "testkit-store";

  private static final String ALIAS = "localhost";

  static LocalhostCertificate createIn(Path directory) {
    LocalhostCertificate certificate =
        new LocalhostCertificate(directory.resolve("key.p12"), directory.resolve("trust.jks"));
    try {
      certificate.generateKey();
      certificate.writeTrustStore();
      return certificate;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("Cannot make a certificate: " + e.getMessage(), e);
    }
  }

  private void generateKey() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-alias", ALIAS, "-keyalg", "EC", "-validity", "30"));
    command.addAll(List.of("-dname", "CN=localhost", "-ext", "san=dns:localhost"));
    command.addAll(List.of("-keystore", keyStore.toString(), "-storepass", PASSWORD));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    keytool.getOutputStream().close();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    if (keytool.onExit().join().exitValue() != 0) {
      throw new IOException(output);
    }
  }

  private void writeTrustStore() throws IOException, GeneralSecurityException {
    KeyStore keys = KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray());
    KeyStore trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    trusted.setCertificateEntry(ALIAS, keys.getCertificate(ALIAS));
    try (OutputStream output = Files.newOutputStream(trustStore)) {
      trusted.store(output, PASSWORD.toCharArray());
    }
  }
}
