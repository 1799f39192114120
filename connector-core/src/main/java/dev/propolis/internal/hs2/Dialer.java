package dev.propolis.internal.hs2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.propolis.internal.thrift.Endpoint;
import dev.propolis.internal.thrift.ThriftSocket;
import java.io.IOException;
import java.io.InputStream;
import java.net.CookieManager;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.jspecify.annotations.Nullable;

/** Makes links with the transport, encryption and authentication that a URL asks for. */
final class Dialer implements AutoCloseable {
  private final ServerUrl url;
  private final @Nullable ServiceTickets kerberos;
  private final @Nullable SSLContext tls;
  private final @Nullable HttpClient http;

  Dialer(ServerUrl url, @Nullable ServiceTickets kerberos) {
    this.url = url;
    this.kerberos = kerberos;
    this.tls = url.usesTls() ? trusting(url) : null;
    this.http = url.is("transportMode", "http") ? httpClient(tls) : null;
  }

  private static SSLContext trusting(ServerUrl url) {
    String file = url.option("sslTrustStore").orElse(null);
    try {
      KeyStore store = null;
      if (file != null) {
        store =
            KeyStore.getInstance(url.option("trustStoreType").orElse(KeyStore.getDefaultType()));
        try (InputStream in = Files.newInputStream(Path.of(file))) {
          store.load(in, url.option("trustStorePassword").map(String::toCharArray).orElse(null));
        }
        if (store.size() == 0) {
          throw ServerUrl.invalid(
              "the trust store " + file + " shows no certificate. Give its trustStorePassword.");
        }
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (NoSuchFileException e) {
      throw ServerUrl.invalid("there is no trust store at " + file + ".");
    } catch (IOException | GeneralSecurityException e) {
      throw ServerUrl.invalid(
          "the trust store "
              + file
              + " cannot be read ("
              + e.getMessage()
              + "). It must be JKS or PKCS12, with its trustStorePassword.");
    }
  }

  private static HttpClient httpClient(@Nullable SSLContext tls) {
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(ThriftSocket.MAX_CONNECT)
            // The server's cookie spares it a password check a call, and keeps a load balancer
            // sticky.
            .cookieHandler(new CookieManager());
    return (tls == null ? builder : builder.sslContext(tls)).build();
  }

  Link dial(Endpoint endpoint, Duration timeout) throws IOException, TException {
    if (http != null) {
      HttpTransport transport = new HttpTransport(http, timeout, () -> request(endpoint));
      return new Link(
          endpoint,
          new TCLIService.Client(new TBinaryProtocol(transport, true, true)),
          transport::close);
    }
    SaslClient sasl = sasl(endpoint);
    ThriftSocket socket = new ThriftSocket(endpoint);
    try {
      socket.connect(timeout, tls, sasl);
      return new Link(endpoint, new TCLIService.Client(socket.protocol()), socket::close);
    } catch (IOException | TException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  private @Nullable SaslClient sasl(Endpoint endpoint) throws SaslException {
    if (url.is("auth", "noSasl")) {
      return null;
    }
    if (url.principal().isPresent()) {
      String protections =
          url.option("saslQop").orElse("auth-conf,auth-int,auth").toLowerCase(Locale.ROOT);
      return requireNonNull(kerberos)
          .saslClient(url.principal().get(), endpoint.host(), protections);
    }
    return Sasl.createSaslClient(
        new String[] {"PLAIN"},
        null,
        null,
        null,
        Map.of(),
        callbacks -> {
          for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
              name.setName(url.user());
            } else if (callback instanceof PasswordCallback password) {
              password.setPassword(url.password().toCharArray());
            }
          }
        });
  }

  private HttpRequest.Builder request(Endpoint endpoint) throws IOException {
    String path = "/" + url.option("httpPath").orElse("cliservice").replaceFirst("^/", "");
    try {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(
                  new URI(
                      tls == null ? "http" : "https",
                      null,
                      endpoint.host(),
                      endpoint.port(),
                      path,
                      null,
                      null))
              .header("Content-Type", "application/x-thrift")
              .header("X-XSRF-HEADER", "true")
              .header("X-CSRF-TOKEN", "true")
              .header("Authorization", authorization(endpoint));
      url.headers().forEach(request::setHeader);
      return request;
    } catch (URISyntaxException | IllegalArgumentException mayQuoteAHeader) {
      throw ServerUrl.invalid(
          "HTTP does not allow its host name, or one of its http.header options.");
    }
  }

  private String authorization(Endpoint endpoint) throws SaslException {
    Base64.Encoder base64 = Base64.getEncoder();
    if (url.principal().isEmpty()) {
      return "Basic " + base64.encodeToString((url.user() + ":" + url.password()).getBytes(UTF_8));
    }
    // SASL's first message is the Kerberos token that Negotiate carries.
    SaslClient sasl =
        requireNonNull(kerberos).saslClient(url.principal().get(), endpoint.host(), "auth");
    try {
      return "Negotiate " + base64.encodeToString(sasl.evaluateChallenge(new byte[0]));
    } finally {
      sasl.dispose();
    }
  }

  /** Before Java 21 an HTTP client cannot be closed, and ends when it is collected. */
  @Override
  public void close() {
    if (http instanceof AutoCloseable closeable) {
      try {
        closeable.close();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
