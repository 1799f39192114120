package dev.propolis.kerberos;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import org.apache.kerby.asn1.Asn1;
import org.apache.kerby.asn1.parse.Asn1Container;
import org.apache.kerby.asn1.parse.Asn1ParseResult;
import org.apache.kerby.asn1.type.Asn1Integer;
import org.apache.kerby.asn1.type.Asn1Type;
import org.apache.kerby.kerberos.kerb.KrbCodec;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.crypto.CheckSumHandler;
import org.apache.kerby.kerberos.kerb.crypto.EncryptionHandler;
import org.apache.kerby.kerberos.kerb.type.KerberosTime;
import org.apache.kerby.kerberos.kerb.type.ap.ApOptions;
import org.apache.kerby.kerberos.kerb.type.ap.ApReq;
import org.apache.kerby.kerberos.kerb.type.ap.Authenticator;
import org.apache.kerby.kerberos.kerb.type.base.CheckSumType;
import org.apache.kerby.kerberos.kerb.type.base.EncryptedData;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionKey;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionType;
import org.apache.kerby.kerberos.kerb.type.base.KeyUsage;
import org.apache.kerby.kerberos.kerb.type.base.KrbError;
import org.apache.kerby.kerberos.kerb.type.base.KrbMessage;
import org.apache.kerby.kerberos.kerb.type.kdc.AsReq;
import org.apache.kerby.kerberos.kerb.type.kdc.EncAsRepPart;
import org.apache.kerby.kerberos.kerb.type.kdc.EncKdcRepPart;
import org.apache.kerby.kerberos.kerb.type.kdc.EncTgsRepPart;
import org.apache.kerby.kerberos.kerb.type.kdc.KdcOptions;
import org.apache.kerby.kerberos.kerb.type.kdc.KdcRep;
import org.apache.kerby.kerberos.kerb.type.kdc.KdcReqBody;
import org.apache.kerby.kerberos.kerb.type.kdc.TgsReq;
import org.apache.kerby.kerberos.kerb.type.pa.PaDataEntry;
import org.apache.kerby.kerberos.kerb.type.pa.PaDataType;
import org.apache.kerby.kerberos.kerb.type.pa.PaEncTsEnc;

/** Writes and reads the messages of RFC 4120, section 5.4. */
final class Messages {
  static final List<EncryptionType> AES_TYPES =
      List.of(EncryptionType.AES256_CTS_HMAC_SHA1_96, EncryptionType.AES128_CTS_HMAC_SHA1_96);

  private static final int PROTOCOL_VERSION = 5;
  private static final int LAST_FIELD_OF_SEALED_PART = 11;

  private Messages() {}

  static byte[] loginRequest(
      Principal user, List<EncryptionKey> keys, int nonce, List<PaDataEntry> proofs)
      throws KrbException {
    Principal service = Principal.ticketGranting(user.realm(), user.realm());
    KdcReqBody body = body(service, keys.stream().map(EncryptionKey::getKeyType).toList(), nonce);
    body.setCname(user.toKerby());
    AsReq request = new AsReq();
    request.setReqBody(body);
    proofs.forEach(request::addPaData);
    return KrbCodec.encode(request);
  }

  /** Pre-authentication: the time, sealed with the user's key. */
  static PaDataEntry proof(EncryptionKey key, Instant now) throws KrbException {
    PaEncTsEnc time = new PaEncTsEnc();
    time.setPaTimestamp(new KerberosTime(now.toEpochMilli()));
    time.setPaUsec(microsOfSecond(now));
    EncryptedData sealed = seal(time, key, KeyUsage.AS_REQ_PA_ENC_TS);
    return new PaDataEntry(PaDataType.ENC_TIMESTAMP, KrbCodec.encode(sealed));
  }

  static byte[] ticketRequest(Ticket granting, Principal service, int nonce, Instant now)
      throws KrbException {
    KdcReqBody body = body(service, AES_TYPES, nonce);
    EncryptionKey key = granting.sessionKey();
    CheckSumType checksumType = EncryptionHandler.getEncHandler(key.getKeyType()).checksumType();

    Authenticator authenticator = new Authenticator();
    authenticator.setAuthenticatorVno(PROTOCOL_VERSION);
    authenticator.setCrealm(granting.client().realm());
    authenticator.setCname(granting.client().toKerby());
    authenticator.setCtime(new KerberosTime(now.toEpochMilli()));
    authenticator.setCusec(microsOfSecond(now));
    authenticator.setCksum(
        CheckSumHandler.checksumWithKey(
            checksumType, KrbCodec.encode(body), key.getKeyData(), KeyUsage.TGS_REQ_AUTH_CKSUM));

    ApReq proof = new ApReq();
    proof.setApOptions(new ApOptions());
    proof.setTicket(
        KrbCodec.decode(
            granting.encoded(), org.apache.kerby.kerberos.kerb.type.ticket.Ticket.class));
    proof.setEncryptedAuthenticator(seal(authenticator, key, KeyUsage.TGS_REQ_AUTH));

    TgsReq request = new TgsReq();
    request.setReqBody(body);
    request.addPaData(new PaDataEntry(PaDataType.TGS_REQ, KrbCodec.encode(proof)));
    return KrbCodec.encode(request);
  }

  private static KdcReqBody body(Principal service, List<EncryptionType> types, int nonce) {
    KdcReqBody body = new KdcReqBody();
    body.setKdcOptions(new KdcOptions());
    body.setRealm(service.realm());
    body.setSname(service.toKerby());
    body.setTill(new KerberosTime(0)); // Asks for the longest life that the KDC allows.
    body.setNonce(nonce);
    body.setEtypes(types);
    return body;
  }

  /** Returns a {@link KdcRep} or a {@link KrbError}. */
  static KrbMessage decodeAnswer(byte[] bytes) throws IOException {
    try {
      KrbMessage message = KrbCodec.decodeMessage(ByteBuffer.wrap(bytes));
      if (message instanceof KdcRep || message instanceof KrbError) {
        return message;
      }
      throw new IOException("Unexpected message type " + message.getMsgType());
    } catch (IOException | RuntimeException e) {
      throw new IOException("its answer is not Kerberos", e);
    }
  }

  static EncKdcRepPart decodeSealedPart(byte[] plain) throws IOException {
    Asn1Container outer = (Asn1Container) Asn1.parse(ByteBuffer.wrap(plain));
    // Active Directory may add a later field (RFC 6806), on which Kerby's type would fail.
    fields(outer.getChildren().get(0)).removeIf(field -> field.tagNo() > LAST_FIELD_OF_SEALED_PART);
    // Some KDCs use one tag for both kinds of reply, so the request does not decide.
    EncKdcRepPart part =
        outer.tagNo() == EncAsRepPart.TAG ? new EncAsRepPart() : new EncTgsRepPart();
    part.decode(outer);
    return part;
  }

  /** The key types that a demand for pre-authentication names; empty if it names none. */
  static List<Integer> acceptedKeyTypes(KrbError demand) throws IOException {
    List<Integer> types = new ArrayList<>();
    if (demand.getEdata() == null || demand.getEdata().length == 0) {
      return types;
    }
    for (Asn1ParseResult method : fields(Asn1.parse(demand.getEdata()))) {
      PaDataEntry entry = new PaDataEntry();
      entry.decode(method);
      PaDataType kind = entry.getPaDataType();
      if (kind == PaDataType.ETYPE_INFO2 || kind == PaDataType.ETYPE_INFO) {
        // In both forms each entry starts with the type. The salt is of no use with a keytab.
        for (Asn1ParseResult info : fields(Asn1.parse(entry.getPaDataValue()))) {
          Asn1Integer type = new Asn1Integer();
          type.decode(fields(fields(info).get(0)).get(0));
          types.add(type.getValue().intValue());
        }
      }
    }
    return types;
  }

  private static List<Asn1ParseResult> fields(Asn1ParseResult container) {
    return ((Asn1Container) container).getChildren();
  }

  private static EncryptedData seal(Asn1Type value, EncryptionKey key, KeyUsage usage)
      throws KrbException {
    return EncryptionHandler.encrypt(KrbCodec.encode(value), key, usage);
  }

  private static int microsOfSecond(Instant time) {
    return time.get(ChronoField.MICRO_OF_SECOND);
  }
}
