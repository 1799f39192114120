package dev.propolis.kerberos;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Kerberos settings of one connection. Immutable. */
public final class Kerberos {
  private final @Nullable String servicePrincipal;
  private final @Nullable String principal;
  private final Source keytab;
  private final Source krb5Conf;

  private Kerberos(Builder builder, Source keytab, Source krb5Conf) {
    this.servicePrincipal = builder.servicePrincipal;
    this.principal = builder.principal;
    this.keytab = keytab;
    this.krb5Conf = krb5Conf;
  }

  public static Builder builder() {
    return new Builder();
  }

  public Optional<String> servicePrincipal() {
    return Optional.ofNullable(servicePrincipal);
  }

  Optional<String> principal() {
    return Optional.ofNullable(principal);
  }

  Source keytab() {
    return keytab;
  }

  Source krb5Conf() {
    return krb5Conf;
  }

  @Override
  public String toString() {
    return "Kerberos[" + keytab + ", " + krb5Conf + "]";
  }

  /** Collects the settings. A keytab and a krb5.conf are required. */
  public static final class Builder {
    private @Nullable String servicePrincipal;
    private @Nullable String principal;
    private @Nullable Source keytab;
    private @Nullable Source krb5Conf;

    private Builder() {}

    /** The metastore's principal, such as {@code hive/_HOST@EXAMPLE.COM}. */
    public Builder servicePrincipal(String name) {
      servicePrincipal = requireNonNull(name, "name");
      return this;
    }

    /** Who logs in. Needed only if the keytab holds several principals. */
    public Builder principal(String name) {
      principal = requireNonNull(name, "name");
      return this;
    }

    /** A keytab file. It is read again at each login, so it can be replaced while in use. */
    public Builder keytab(Path file) {
      keytab = Source.file("keytab", file);
      return this;
    }

    /** The content of a keytab. It is copied, and never written to disk. */
    public Builder keytab(byte[] content) {
      keytab = Source.memory("keytab given as bytes", content.clone());
      return this;
    }

    /** A krb5.conf file. It is read once, when the connection opens. */
    public Builder krb5Conf(Path file) {
      krb5Conf = Source.file("krb5.conf", file);
      return this;
    }

    /** The text of a krb5.conf. It may not include files. */
    public Builder krb5Conf(String text) {
      krb5Conf = Source.memory("krb5.conf given as text", text.getBytes(StandardCharsets.UTF_8));
      return this;
    }

    /**
     * Makes the settings without reading any file.
     *
     * @throws KerberosException if no keytab or no krb5.conf was given
     */
    public Kerberos build() {
      if (keytab == null) {
        throw KerberosException.invalid("Kerberos needs a keytab. Give its path or its bytes.");
      }
      if (krb5Conf == null) {
        throw KerberosException.invalid("Kerberos needs a krb5.conf. Give its path or its text.");
      }
      return new Kerberos(this, keytab, krb5Conf);
    }
  }
}
