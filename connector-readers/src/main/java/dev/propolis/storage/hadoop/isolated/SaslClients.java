package dev.propolis.storage.hadoop.isolated;

import static java.util.Objects.requireNonNull;

import dev.propolis.storage.hadoop.HadoopOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.security.auth.callback.CallbackHandler;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslClientFactory;
import javax.security.sasl.SaslException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's RPC client asks this for a SASL client, and gets one of its own connection's identity.
 */
public final class SaslClients implements SaslClientFactory {
  private static final String MECHANISM = "GSSAPI";
  private static final Map<UserGroupInformation, HadoopOptions> CONNECTIONS =
      new ConcurrentHashMap<>();

  /** Has the shape of the constructor that Hadoop calls. */
  public SaslClients(@Nullable Map<String, ?> unusedProperties) {}

  static void register(UserGroupInformation user, HadoopOptions options) {
    CONNECTIONS.put(user, options);
  }

  static void forget(UserGroupInformation user) {
    CONNECTIONS.remove(user);
  }

  @Override
  public @Nullable SaslClient createSaslClient(
      String[] mechanisms,
      String authorizationId,
      String service,
      String host,
      Map<String, ?> properties,
      CallbackHandler callbacks)
      throws SaslException {
    if (!List.of(mechanisms).contains(MECHANISM)) {
      // For a delegation token, which the callbacks hold.
      return Sasl.createSaslClient(
          mechanisms, authorizationId, service, host, properties, callbacks);
    }
    try {
      HadoopOptions options = CONNECTIONS.get(UserGroupInformation.getCurrentUser());
      if (options == null) {
        return null;
      }
      String configured = options.cluster().getOrDefault(HdfsMounter.PRINCIPAL_KEY, "");
      String realm = configured.contains("@") ? configured.substring(configured.indexOf('@')) : "";
      return requireNonNull(options.authenticator())
          .saslClient(service + "/" + host + realm, host, String.valueOf(properties.get(Sasl.QOP)));
    } catch (IOException | RuntimeException e) {
      // Hadoop neither retries nor fails over on this type, and keeps it as a cause.
      throw new SaslException(e.getMessage(), e);
    }
  }

  @Override
  public String[] getMechanismNames(Map<String, ?> properties) {
    return new String[] {MECHANISM};
  }
}
