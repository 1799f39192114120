package dev.propolis.internal.hs2;

import static java.util.stream.Collectors.joining;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Causes;
import dev.propolis.internal.thrift.Endpoint;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.security.sasl.SaslException;

/** The one place where trouble with HiveServer2 gets its code and its advice. */
final class ServerFailures {
  private static final Pattern DENIED = Pattern.compile("AccessControlException|Permission denied");
  private static final Pattern NOT_FOUND =
      Pattern.compile("\\[Error (10001|10072)]|Table not found|Database does not exist");
  private static final Pattern NO_CLASS =
      Pattern.compile(
          "loading storage handler|ClassNotFoundException|NoClassDefFoundError|Cannot find class|Class \\S+ not found");
  private static final Pattern COMPILING =
      Pattern.compile("FAILED: (Semantic|Parse|HiveAccessControl)Exception");
  private static final Pattern JAVA_FAILURE =
      Pattern.compile("(?<=\\bjava|\\borg|\\bcom)[\\w.]{1,200}\\.(\\w{1,80}(Exception|Error))\\b");
  private static final int MAX_QUOTED = 500;

  private ServerFailures() {}

  static boolean timedOut(Exception failure) {
    return Causes.has(failure, SocketTimeoutException.class)
        || Causes.has(failure, HttpTimeoutException.class)
        || Causes.has(failure, TimeoutException.class);
  }

  static PropolisException connecting(ServerUrl url, Endpoint at, Exception failure) {
    String said = quoted(url, failure);
    String raw = String.valueOf(failure.getMessage());
    if (Causes.has(failure, CertificateException.class)) {
      return of(
          ErrorCode.UNTRUSTED_CERTIFICATE,
          at,
          "has a certificate that is not trusted ("
              + Causes.deepestMessage(failure)
              + "). Give sslTrustStore a store that holds its issuer, and write the host name that is in the certificate.");
    }
    int status =
        Causes.find(failure, HttpTransport.StatusException.class)
            .map(reply -> reply.status)
            .orElse(0);
    if (status == 401
        || status == 403
        || raw.startsWith("Peer indicated failure")
        || Causes.has(failure, SaslException.class)) {
      return of(ErrorCode.AUTHENTICATION_FAILED, at, refusedLogin(url, said, raw));
    }
    if (failure instanceof Session.Refusal) {
      return of(ErrorCode.HIVESERVER2_ERROR, at, "would not open a session: " + said);
    }
    String finding;
    if (status != 0) {
      finding =
          "answered with HTTP " + status + ". Check httpPath, which is cliservice by default.";
    } else if (Causes.has(failure, UnknownHostException.class)
        || Causes.has(failure, UnresolvedAddressException.class)) {
      finding = "has a host name that is unknown. Check its spelling.";
    } else if (Causes.has(failure, ConnectException.class)
        || Causes.has(failure, NoRouteToHostException.class)) {
      finding = "takes no connection. Check the address, and that the server is running.";
    } else {
      finding =
          (timedOut(failure) ? "did not answer in time" : "gave no Thrift reply")
              + ". Check the address, and that ssl, transportMode and auth in the URL are as the server has them.";
    }
    return of(ErrorCode.HIVESERVER2_UNREACHABLE, at, finding);
  }

  private static String refusedLogin(ServerUrl url, String said, String raw) {
    if (url.principal().isPresent()) {
      return "did not accept the Kerberos ticket ("
          + said
          + "). Check that principal is its hive.server2.authentication.kerberos.principal.";
    }
    return raw.contains("Unsupported mechanism")
        ? "takes only Kerberos. Add principal=hive/_HOST@REALM to the URL, and give the connection a keytab."
        : "did not accept the password of "
            + url.user()
            + ". Check both or, if it wants Kerberos, add principal to the URL.";
  }

  static PropolisException querying(ServerUrl url, Endpoint at, Exception failure) {
    if (!(failure instanceof Session.Refusal refusal)) {
      return of(
          ErrorCode.QUERY_INTERRUPTED,
          at,
          timedOut(failure)
              ? "did not answer in time during the query. Raise the timeout (--timeout), or narrow the filter."
              : "stopped answering during the query. Run again once it is back.");
    }
    String message = String.valueOf(refusal.getMessage());
    // Hive quotes the row on which it failed.
    String said =
        !refusal.whileRunning || COMPILING.matcher(message).find()
            ? quoted(url, refusal)
            : javaFailuresIn(message);
    if (DENIED.matcher(message).find()) {
      return of(
          ErrorCode.ACCESS_DENIED,
          at,
          "denies access: " + said + " Grant SELECT on the table to this user.");
    }
    if (NO_CLASS.matcher(message).find()) {
      return of(
          ErrorCode.HANDLER_MISSING,
          at,
          "lacks a class that the table needs: "
              + said
              + " Add the jar of its storage handler or serde to the server's hive.aux.jars.path.");
    }
    if (!refusal.whileRunning && NOT_FOUND.matcher(message).find()) {
      return of(ErrorCode.UNKNOWN_TABLE, at, "says: " + said);
    }
    return message.matches(
            "(?s).*(Invalid (Session|Operation)Handle|but found (CANCELED|CLOSED)|query ended as).*")
        ? of(
            ErrorCode.QUERY_INTERRUPTED,
            at,
            "ended the query before its last row. Its log says why.")
        : of(ErrorCode.HIVESERVER2_ERROR, at, "could not run the query: " + said);
  }

  private static String javaFailuresIn(String message) {
    return JAVA_FAILURE
        .matcher(message)
        .results()
        .map(found -> found.group(1))
        .distinct()
        .limit(5)
        .collect(
            joining(
                ", ",
                "it failed while reading (",
                "). The server's log has the details, which may hold rows."))
        .replace(" ()", "");
  }

  private static String quoted(ServerUrl url, Exception failure) {
    String line =
        url.withoutSecrets(String.valueOf(failure.getMessage()))
            .lines()
            .findFirst()
            .orElse("")
            .strip();
    return line.length() > MAX_QUOTED
        ? line.substring(0, MAX_QUOTED) + "..."
        : line.replaceFirst("\\.?$", ".");
  }

  /** The cause is left off, because its message may hold a row or a password. */
  private static PropolisException of(ErrorCode code, Endpoint at, String finding) {
    return new PropolisException(code, "HiveServer2 at " + at + " " + finding);
  }
}
