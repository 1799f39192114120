package dev.propolis.internal.thrift;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Causes;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import javax.security.sasl.SaslException;

/**
 * Why one metastore did not answer.
 *
 * @param code what to call it if no other metastore answers either
 * @param finding the cause, and what to change
 * @param mayPass whether it is worth asking the same metastore again
 */
record EndpointFailure(ErrorCode code, String finding, boolean mayPass, Exception cause) {
  static EndpointFailure of(Exception failure, boolean usesKerberos) {
    if (failure instanceof PropolisException login) {
      return new EndpointFailure(login.code(), login.problem().message(), false, failure);
    }
    boolean timedOut = Causes.has(failure, SocketTimeoutException.class);
    if (failure instanceof ThriftSocket.HandshakeException) {
      String message = String.valueOf(failure.getMessage());
      if (message.startsWith("Peer indicated failure")
          || Causes.has(failure, SaslException.class)) {
        return new EndpointFailure(
            ErrorCode.AUTHENTICATION_FAILED,
            "it did not accept the Kerberos ticket ("
                + message
                + "). Check that the service principal is the one in its hive.metastore.kerberos.principal, and that the clocks agree.",
            false,
            failure);
      }
      return new EndpointFailure(
          ErrorCode.METASTORE_UNREACHABLE,
          "it did not answer the Kerberos handshake. If it does not use Kerberos (hive.metastore.sasl.enabled), leave Kerberos out of the connection.",
          !timedOut,
          failure);
    }
    if (Causes.has(failure, UnknownHostException.class)) {
      return unreachable("the host name is unknown. Check its spelling.", false, failure);
    }
    if (timedOut) {
      return unreachable(
          "it did not answer in time. Check the address and any firewall, or raise the timeout.",
          false,
          failure);
    }
    if (Causes.has(failure, ConnectException.class)
        || Causes.has(failure, NoRouteToHostException.class)) {
      return unreachable(
          "no connection could be made. Check the address, and that the metastore is running.",
          true,
          failure);
    }
    return unreachable(
        "it closed the connection, or gave no Thrift reply."
            + (usesKerberos
                ? " Check that it is running."
                : " If it requires Kerberos, give the connection a keytab, a krb5.conf and the service principal."),
        true,
        failure);
  }

  private static EndpointFailure unreachable(String finding, boolean mayPass, Exception cause) {
    return new EndpointFailure(ErrorCode.METASTORE_UNREACHABLE, finding, mayPass, cause);
  }
}
