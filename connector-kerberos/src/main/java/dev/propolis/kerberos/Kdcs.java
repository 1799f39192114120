package dev.propolis.kerberos;

import dev.propolis.kerberos.KerberosException.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kerby.kerberos.kerb.KrbErrorCode;
import org.apache.kerby.kerberos.kerb.type.base.KrbError;
import org.apache.kerby.kerberos.kerb.type.base.KrbMessage;

/** Talks to the KDCs of one identity over TCP, going on to the next when one fails. */
final class Kdcs {
  private static final int MAX_REPLY_BYTES = 1 << 20;

  private interface Conversation<T> {
    T hold(KdcAddress kdc, Socket socket, Deadline deadline) throws IOException;
  }

  private final Krb5Conf conf;
  private final RealmClaims claims;
  private final Map<String, KdcAddress> lastToAnswer = new ConcurrentHashMap<>();

  Kdcs(Krb5Conf conf, RealmClaims claims) {
    this.conf = conf;
    this.claims = claims;
  }

  KdcAddress reach(String realm, Deadline deadline) {
    return withAnyKdc(realm, deadline, (kdc, socket, share) -> kdc);
  }

  /** Returns the KDC's answer, which is a reply or an error. */
  KrbMessage ask(String realm, byte[] request, Deadline deadline) {
    return withAnyKdc(
        realm,
        deadline,
        (kdc, socket, share) -> {
          KrbMessage answer = Messages.decodeAnswer(exchange(socket, request, share));
          if (answer instanceof KrbError error
              && error.getErrorCode() == KrbErrorCode.KDC_ERR_SVC_UNAVAILABLE) {
            throw new IOException("it says that it is unavailable");
          }
          lastToAnswer.put(realm, kdc);
          return answer;
        });
  }

  private <T> T withAnyKdc(String realm, Deadline deadline, Conversation<T> conversation) {
    List<KdcAddress> named = conf.kdcs(realm);
    claims.claim(realm, named);
    List<KdcAddress> kdcs = new ArrayList<>(named);
    KdcAddress preferred = lastToAnswer.get(realm);
    if (preferred != null && kdcs.remove(preferred)) {
      kdcs.add(0, preferred);
    }
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < kdcs.size(); i++) {
      KdcAddress kdc = kdcs.get(i);
      try {
        return withAnyAddress(kdc, deadline.share(kdcs.size() - i), conversation);
      } catch (IOException e) {
        String why = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
        failures.add(kdc + " (" + why + ")");
      }
    }
    throw new KerberosException(
        Reason.KDC_UNREACHABLE,
        ("No KDC of the realm %s answered: %s. Check the kdc lines of the krb5.conf, that the KDC"
                + " runs, and that its TCP port is open to this machine.")
            .formatted(realm, String.join(", ", failures)));
  }

  /** One name often stands for several domain controllers, or for IPv4 and IPv6. */
  private static <T> T withAnyAddress(
      KdcAddress kdc, Deadline deadline, Conversation<T> conversation) throws IOException {
    InetAddress[] addresses = InetAddress.getAllByName(kdc.host());
    for (int i = 0; ; i++) {
      Deadline share = deadline.share(addresses.length - i);
      try (Socket socket = new Socket(Proxy.NO_PROXY)) {
        socket.connect(new InetSocketAddress(addresses[i], kdc.port()), share.socketMillis());
        return conversation.hold(kdc, socket, share);
      } catch (IOException e) {
        if (i == addresses.length - 1) {
          throw e;
        }
      }
    }
  }

  private static byte[] exchange(Socket socket, byte[] request, Deadline deadline)
      throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + request.length);
    socket.getOutputStream().write(frame.putInt(request.length).put(request).array());
    int length = ByteBuffer.wrap(read(socket, Integer.BYTES, deadline)).getInt();
    if (length <= 0 || length > MAX_REPLY_BYTES) {
      throw new IOException("its answer is not Kerberos, or is larger than 1 MiB");
    }
    return read(socket, length, deadline);
  }

  private static byte[] read(Socket socket, int length, Deadline deadline) throws IOException {
    byte[] bytes = new byte[length];
    int filled = 0;
    while (filled < length) {
      // Set before each read, or a trickle of bytes could outlast the deadline.
      socket.setSoTimeout(deadline.socketMillis());
      int count = socket.getInputStream().read(bytes, filled, length - filled);
      if (count < 0) {
        throw new EOFException("it closed the connection");
      }
      filled += count;
    }
    return bytes;
  }
}
