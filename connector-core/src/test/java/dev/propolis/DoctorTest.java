package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.Diagnosis;
import dev.propolis.result.Diagnosis.Link;
import dev.propolis.result.Diagnosis.Status;
import dev.propolis.result.Diagnosis.Step;
import dev.propolis.result.Json;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHdfs;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.testkit.TestTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each broken link gives its own error, from a connection and from the doctor alike. */
@Timeout(120)
class DoctorTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  private final Cluster cluster = Cluster.a();

  private static void assertBroken(
      HiveConnection.Builder builder, Link link, ErrorCode code, String words) {
    builder.timeout(TIMEOUT);
    assertThatThrownBy(builder::open)
        .hasMessageContaining(words)
        .extracting("code")
        .isEqualTo(code);

    Diagnosis diagnosis = builder.doctor();
    assertThat(diagnosis.steps())
        .extracting(Step::link)
        .containsExactlyElementsOf(EnumSet.range(Link.SETTINGS, Link.STORAGE));
    assertThat(diagnosis.steps())
        .filteredOn(step -> step.status() == Status.FAILED)
        .extracting(Step::link, Step::code)
        .containsExactly(tuple(link, code));
    assertThat(Json.read(Json.write(diagnosis), Diagnosis.class)).isEqualTo(diagnosis);
  }

  private HiveConnection.Builder with(Kerberos.Builder identity) {
    return cluster.builder().kerberos(identity.build());
  }

  private static void assertTableFails(
      HiveConnection.Builder builder, TestDatabase db, ErrorCode code, String words) {
    try (HiveConnection hive = builder.timeout(TIMEOUT).open()) {
      assertThat(Cluster.sumOfIds(hive, db, "t"))
          .isInstanceOfSatisfying(
              Problem.class,
              problem ->
                  assertThat(problem.code() + " " + problem.message())
                      .startsWith(code + " ")
                      .contains(words)
                      .hasLineCount(1));
    }
  }

  private static int closedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  @Test
  void healthyClusterPassesEveryStep() throws IOException {
    TestDatabase db = cluster.createDatabase();
    TestTable table = db.table("t", "id int").row(1).create();
    Kerberos.Builder inMemory =
        cluster
            .identity()
            .keytab(Files.readAllBytes(cluster.keytab()))
            .krb5Conf(Files.readString(cluster.kdc().krb5Conf()));

    Diagnosis diagnosis = with(inMemory).allowedLocations(table.location()).doctor();

    assertThat(diagnosis.steps()).extracting(Step::status).hasSize(5).containsOnly(Status.OK);
    assertThat(diagnosis.steps().get(2).message()).contains("alice@A.TEST");
    assertThat(diagnosis.steps().get(4).message()).contains(table.location());
  }

  @Test
  void brokenLogins() throws IOException {
    byte[] outdated = Files.readAllBytes(cluster.kdc().addPrincipal("dave"));
    cluster.kdc().rotate("dave");
    String stopped =
        Files.readString(cluster.kdc().krb5Conf())
            .replace(Integer.toString(cluster.kdc().port()), Integer.toString(closedPort()));

    assertBroken(
        with(cluster.identity().keytab(outdated)),
        Link.LOGIN,
        ErrorCode.LOGIN_REJECTED,
        "dave@A.TEST");
    assertBroken(
        with(cluster.identity().krb5Conf(stopped)), Link.KDC, ErrorCode.KDC_UNREACHABLE, "A.TEST");
    assertBroken(
        with(cluster.identity().servicePrincipal("hiev/_HOST@A.TEST")),
        Link.METASTORE,
        ErrorCode.UNKNOWN_SERVICE,
        "hiev/localhost@A.TEST");
    assertBroken(
        with(Kerberos.builder().keytab(cluster.keytab()).krb5Conf(cluster.kdc().krb5Conf())),
        Link.SETTINGS,
        ErrorCode.INVALID_SETTING,
        "service principal");
    cluster.kdc().addPrincipal("other/localhost");
    assertBroken(
        with(cluster.identity().servicePrincipal("other/_HOST@A.TEST")),
        Link.METASTORE,
        ErrorCode.AUTHENTICATION_FAILED,
        "did not accept the Kerberos ticket");
  }

  @Test
  void kerberosOnOneSideOfTheMetastore() {
    assertBroken(
        HiveConnection.builder(cluster.metastore().uri()),
        Link.METASTORE,
        ErrorCode.METASTORE_UNREACHABLE,
        "If it requires Kerberos");
    assertBroken(
        HiveConnection.builder(TestMetastore.shared().uri())
            .kerberos(cluster.identity().servicePrincipal("hive/localhost@A.TEST").build()),
        Link.METASTORE,
        ErrorCode.METASTORE_UNREACHABLE,
        "If it does not use Kerberos");
  }

  @Test
  void kerberosOnOneSideOfHdfs() {
    TestDatabase plainMetadata = TestMetastore.shared().createDatabase();
    plainMetadata.table("t", "id int").location(cluster.hdfs().uri() + "/warehouse").create();
    assertTableFails(
        HiveConnection.builder(TestMetastore.shared().uri())
            .hadoopConf(cluster.hdfs().confDirectory()),
        plainMetadata,
        ErrorCode.STORAGE_AUTHENTICATION_FAILED,
        "requires Kerberos");

    try (TestHdfs plain = TestHdfs.builder().start()) {
      TestDatabase db =
          cluster.metastore().createDatabase("on_plain_hdfs", plain, plain.uri() + "/db");
      db.table("t", "id int").row(4).create();
      assertTableFails(
          cluster.builder(), db, ErrorCode.STORAGE_AUTHENTICATION_FAILED, "this HDFS does not");

      try (HiveConnection hive =
          cluster
              .builder()
              .hadoopSettings(Map.of("hadoop.security.authentication", "simple"))
              .open()) {
        assertThat(Cluster.sumOfIds(hive, db, "t")).isEqualTo(4L);
      }

      // A nameservice of one NameNode. It is called localhost, so that no DNS server is asked.
      db.table("named", "id int").location("hdfs://localhost/db/t").create();
      Map<String, String> single =
          Map.of(
              "hadoop.security.authentication",
              "simple",
              "dfs.namenode.rpc-address.localhost",
              URI.create(plain.uri()).getAuthority());
      try (HiveConnection hive = cluster.builder().hadoopSettings(single).open()) {
        assertThat(Cluster.sumOfIds(hive, db, "named")).isEqualTo(4L);
      }
    }
  }

  @Test
  void deniedDirectory() {
    TestDatabase db = cluster.createDatabase();
    TestTable table = db.table("t", "id int").row(1).create();
    cluster.hdfs().deny(URI.create(table.location()).getPath());

    assertTableFails(cluster.builder(), db, ErrorCode.ACCESS_DENIED, "user=alice");
    assertThat(cluster.builder().allowedLocations(table.location()).doctor().steps())
        .last()
        .extracting(Step::link, Step::code)
        .containsExactly(Link.STORAGE, ErrorCode.ACCESS_DENIED);
  }

  @Test
  void encryptionZone() {
    cluster.hdfs().createEncryptionZone("/zone");
    TestDatabase db = cluster.createDatabase();
    db.table("t", "id int").location(cluster.hdfs().uri() + "/zone/t").row(1).create();

    assertTableFails(cluster.builder(), db, ErrorCode.ENCRYPTED_FILE, "encryption zone");
  }

  /** The nameservice has an underscore, so that it is no host name and no DNS server is asked. */
  @ParameterizedTest
  @CsvSource({
    "hdfs://other_cluster/t, UNKNOWN_FILE_SYSTEM, dfs.ha.namenodes.other_cluster",
    "hdfs://localhost:PORT/t, STORAGE_UNREACHABLE, no NameNode",
    "s3a://bucket/t, UNKNOWN_FILE_SYSTEM, dev.propolis:connector-s3"
  })
  void unusableFileSystem(String location, ErrorCode code, String words) throws IOException {
    TestDatabase db = cluster.createDatabase();
    db.table("t", "id int")
        .location(location.replace("PORT", Integer.toString(closedPort())))
        .create();

    assertTableFails(
        cluster
            .builder()
            .s3Credentials("key", "secret")
            .s3Settings(Map.of("fs.s3a.endpoint", "http://127.0.0.1:" + closedPort())),
        db,
        code,
        words);
  }

  @Test
  void nameNodeIsBelievedOnlyAboutTheExpectedPrincipal() {
    TestDatabase db = cluster.createDatabase();
    db.table("t", "id int").row(1).create();

    assertTableFails(
        cluster
            .builder()
            .hadoopSettings(Map.of("dfs.namenode.kerberos.principal", "nn/elsewhere@A.TEST")),
        db,
        ErrorCode.STORAGE_AUTHENTICATION_FAILED,
        "invalid Kerberos principal");
  }

  @Test
  void linkOutOfTheAllowedLocationsIsNotFollowed() throws IOException {
    TestDatabase db = TestMetastore.shared().createDatabase();
    Path directory = db.table("t", "id int").create().directory();
    Files.createSymbolicLink(
        directory.resolve("link"), db.table("private", "id int").row(1).create().files().get(0));

    assertTableFails(
        HiveConnection.builder(db.metastore().uri())
            .allowLocalFiles()
            .allowedLocations("file:" + directory),
        db,
        ErrorCode.ACCESS_DENIED,
        "a link leads");
  }

  @Test
  void connectionDoesNotBorrowAnothersDataNodeSocket() {
    TestDatabase db = cluster.createDatabase();
    db.table("t", "id int").row(1).create();

    try (HiveConnection lenient = cluster.builder().open();
        HiveConnection strict =
            cluster
                .builder()
                .hadoopSettings(Map.of("dfs.data.transfer.protection", "privacy"))
                .open()) {
      assertThat(Cluster.sumOfIds(lenient, db, "t")).isEqualTo(1L);
      assertThat(Cluster.sumOfIds(strict, db, "t"))
          .extracting("code")
          .isEqualTo(ErrorCode.STORAGE_UNREACHABLE);
    }
  }

  @Test
  void unknownProtectionLevelIsAWrongSetting() {
    assertBroken(
        cluster.builder().hadoopSettings(Map.of("hadoop.rpc.protection", "auth-conf")),
        Link.SETTINGS,
        ErrorCode.INVALID_SETTING,
        "privacy");
  }
}
