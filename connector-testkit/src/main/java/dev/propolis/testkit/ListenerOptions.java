package dev.propolis.testkit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way into HiveServer2, as the server is told it and as a client is. */
record ListenerOptions(
    boolean http,
    boolean noSasl,
    @Nullable Login login,
    @Nullable LocalhostCertificate certificate,
    @Nullable Kerberos kerberos) {

  /** Returns the server's settings, as {@code key=value}. */
  List<String> settings() {
    List<String> settings = new ArrayList<>();
    settings.add("hive.server2.transport.mode=" + (http ? "http" : "binary"));
    if (noSasl) {
      settings.add("hive.server2.authentication=NOSASL");
    }
    if (login != null) {
      settings.add("hive.server2.authentication=CUSTOM");
      settings.add(PasswordCheck.USER + "=" + login.user());
      settings.add(PasswordCheck.PASSWORD + "=" + login.password());
    }
    if (certificate != null) {
      settings.add("hive.server2.use.SSL=true");
      settings.add("hive.server2.keystore.path=" + certificate.keyStore());
      settings.add("hive.server2.keystore.password=" + LocalhostCertificate.PASSWORD);
    }
    return settings;
  }

  String url(int port) {
    String host = certificate == null && kerberos == null ? Ports.ADDRESS : "localhost";
    StringBuilder url = new StringBuilder("jdbc:hive2://" + host + ":" + port + "/default");
    if (noSasl) {
      url.append(";auth=noSasl");
    } else if (kerberos != null && login == null) {
      url.append(";principal=").append(kerberos.principalPattern("hive"));
    }
    if (http) {
      url.append(";transportMode=http;httpPath=cliservice");
    }
    if (certificate != null) {
      url.append(";ssl=true;sslTrustStore=").append(certificate.trustStore());
      url.append(";trustStorePassword=").append(LocalhostCertificate.PASSWORD);
    }
    return url.toString();
  }

  record Login(String user, String password) {}
}
