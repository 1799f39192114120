package dev.propolis.kerberos;

import dev.propolis.kerberos.KerberosException.Reason;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.kerby.kerberos.kerb.KrbErrorCode;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.crypto.EncryptionHandler;
import org.apache.kerby.kerberos.kerb.type.KerberosTime;
import org.apache.kerby.kerberos.kerb.type.base.EncryptedData;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionKey;
import org.apache.kerby.kerberos.kerb.type.base.KeyUsage;
import org.apache.kerby.kerberos.kerb.type.base.KrbError;
import org.apache.kerby.kerberos.kerb.type.base.KrbMessage;
import org.apache.kerby.kerberos.kerb.type.kdc.EncKdcRepPart;
import org.apache.kerby.kerberos.kerb.type.kdc.KdcRep;
import org.apache.kerby.kerberos.kerb.type.pa.PaDataEntry;

/** The two exchanges with a KDC: a key for a first ticket, and that ticket for others. */
final class Exchanges {
  private final SecureRandom random = new SecureRandom();
  private final Kdcs kdcs;
  private final Clock clock;
  private final Duration allowedSkew;

  Exchanges(Kdcs kdcs, Clock clock, Duration allowedSkew) {
    this.kdcs = kdcs;
    this.clock = clock;
    this.allowedSkew = allowedSkew;
  }

  /** Logs in. Only one key is put to the test, since each wrong one counts towards a lock-out. */
  Ticket login(Principal user, List<EncryptionKey> keys, Deadline deadline) {
    String realm = user.realm();
    try {
      int nonce = nonce();
      KrbMessage answer = ask(realm, Messages.loginRequest(user, keys, nonce, List.of()), deadline);
      if (answer instanceof KrbError demand
          && demand.getErrorCode() == KrbErrorCode.KDC_ERR_PREAUTH_REQUIRED) {
        EncryptionKey key = keyForProof(user, keys, Messages.acceptedKeyTypes(demand));
        List<PaDataEntry> proofs = List.of(Messages.proof(key, clock.instant()));
        // The KDC seals its reply in the first type offered that it has a key of.
        List<EncryptionKey> offered = keys.subList(keys.indexOf(key), keys.size());
        nonce = nonce();
        answer = ask(realm, Messages.loginRequest(user, offered, nonce, proofs), deadline);
      }
      if (answer instanceof KrbError error) {
        throw Refusals.ofLogin(user, error);
      }
      KdcRep reply = (KdcRep) answer;
      EncKdcRepPart part =
          Messages.decodeSealedPart(unseal(user, keys, reply.getEncryptedEncPart()));
      Duration kdcLead = leadOf(part.getAuthTime());
      Ticket ticket = ticket(reply, part, nonce, Principal.ticketGranting(realm, realm), kdcLead);
      if (kdcLead.abs().compareTo(allowedSkew) > 0) {
        throw Refusals.clockSkew(realm, kdcLead);
      }
      return ticket;
    } catch (IOException | KrbException | RuntimeException e) {
      throw asFailure(realm, e);
    }
  }

  /** Gets a ticket. Asked for a way to another realm, the KDC may give one to a realm between. */
  Ticket ticketFor(Principal service, Ticket granting, Deadline deadline) {
    try {
      int nonce = nonce();
      byte[] request = Messages.ticketRequest(granting, service, nonce, clock.instant());
      KrbMessage answer = ask(service.realm(), request, deadline);
      if (answer instanceof KrbError error) {
        throw Refusals.ofTicket(granting.client(), service, error);
      }
      KdcRep reply = (KdcRep) answer;
      EncKdcRepPart part =
          Messages.decodeSealedPart(
              EncryptionHandler.decrypt(
                  reply.getEncryptedEncPart(),
                  granting.sessionKey(),
                  KeyUsage.TGS_REP_ENCPART_SESSKEY));
      Principal issued = new Principal(part.getSname().getNameStrings(), service.realm());
      boolean isStep = service.isTicketGranting() && issued.isTicketGranting();
      // Active Directory ignores case, and may answer in its own spelling.
      if (!isStep && !issued.toString().equalsIgnoreCase(service.toString())) {
        throw Refusals.unknownService(service);
      }
      return ticket(reply, part, nonce, isStep ? issued : service, granting.kdcClockLead());
    } catch (IOException | KrbException | RuntimeException e) {
      throw asFailure(service.realm(), e);
    }
  }

  /** Looks at the time in every error, because some KDCs report a skew as a wrong key. */
  private KrbMessage ask(String realm, byte[] request, Deadline deadline) {
    KrbMessage answer = kdcs.ask(realm, request, deadline);
    if (answer instanceof KrbError error && error.getStime() != null) {
      Duration kdcLead = leadOf(error.getStime());
      if (error.getErrorCode() == KrbErrorCode.KRB_AP_ERR_SKEW
          || kdcLead.abs().compareTo(allowedSkew) > 0) {
        throw Refusals.clockSkew(realm, kdcLead);
      }
    }
    return answer;
  }

  private static EncryptionKey keyForProof(
      Principal user, List<EncryptionKey> keys, List<Integer> accepted) {
    return keys.stream()
        .filter(key -> accepted.isEmpty() || accepted.contains(key.getKeyType().getValue()))
        .findFirst()
        .orElseThrow(() -> Refusals.noCommonKeyType(user));
  }

  private static byte[] unseal(Principal user, List<EncryptionKey> keys, EncryptedData sealed) {
    EncryptionKey key =
        keys.stream()
            .filter(candidate -> candidate.getKeyType() == sealed.getEType())
            .findFirst()
            .orElseThrow(() -> Refusals.noCommonKeyType(user));
    try {
      return EncryptionHandler.decrypt(sealed, key, KeyUsage.AS_REP_ENCPART);
    } catch (KrbException e) {
      throw Refusals.wrongKey(user);
    }
  }

  private static Ticket ticket(
      KdcRep reply, EncKdcRepPart part, int nonce, Principal service, Duration kdcLead)
      throws IOException {
    if (part.getNonce() != nonce) {
      throw new IOException("it belongs to another request");
    }
    if (!Messages.AES_TYPES.contains(part.getKey().getKeyType())) {
      throw new IOException("its session key is of a type that was not asked for");
    }
    return new Ticket(
        new Principal(reply.getCname().getNameStrings(), reply.getCrealm()),
        service,
        reply.getTicket().encode(),
        part.getKey(),
        kdcLead,
        Instant.ofEpochMilli(part.getEndTime().getTime()));
  }

  private Duration leadOf(KerberosTime kdcTime) {
    return Duration.between(clock.instant(), Instant.ofEpochMilli(kdcTime.getTime()));
  }

  private int nonce() {
    return random.nextInt(Integer.MAX_VALUE);
  }

  /** Kerby decodes fields as they are read, so a malformed one can throw anything. */
  private static KerberosException asFailure(String realm, Exception cause) {
    if (cause instanceof KerberosException failure) {
      return failure;
    }
    return new KerberosException(
        Reason.KDC_UNREACHABLE,
        "The KDC of %s gave an unusable answer (%s). Check the kdc lines of the krb5.conf."
            .formatted(realm, cause.getMessage()),
        cause);
  }
}
