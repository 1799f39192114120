package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Diagnosis;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.TableScan;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.Protection;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHiveServer;
import dev.propolis.testkit.TestKdc;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in to HiveServer2, and each way that it can go wrong. */
@ExtendWith(MetastoreExtension.class)
class HiveServer2AccessTest {
  private static final int ROWS = 30_000;
  private static final long SUM = (long) ROWS * (ROWS - 1) / 2;
  private static final String PASSWORD = "s3cret;Pa55";
  private static final String LOGIN = ";user=alice;password=s3cret%3BPa55";

  private static TestHiveServer server;
  private static TestDatabase db;

  @BeforeAll
  static void createTable(TestHiveServer shared) {
    server = shared;
    db = withTable(server);
  }

  private static TestDatabase withTable(TestHiveServer server) {
    TestDatabase db = server.metastore().createDatabase();
    db.table("t", "id int")
        .storedAs(TableFormat.TEXTFILE)
        .rows(IntStream.range(0, ROWS).mapToObj(id -> new Object[] {id}).toList())
        .create();
    return db;
  }

  private static Object sumOfIds(HiveConnection.Builder builder, TestDatabase db) {
    try (HiveConnection hive = builder.open()) {
      return Cluster.sumOfIds(hive, db, "t");
    }
  }

  private static PropolisException refusal(String url) {
    PropolisException refusal =
        catchThrowableOfType(PropolisException.class, () -> HiveConnection.builder(url).open());
    StringWriter trace = new StringWriter();
    refusal.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain("s3cret", "Pa55");
    return refusal;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void passwordAndCertificateAreChecked(boolean http) {
    var settings = server.listener().tls().password("alice", PASSWORD);
    try (TestHiveServer.Listener listener = (http ? settings.http() : settings).start()) {
      String url = listener.url();

      assertThat(sumOfIds(HiveConnection.builder(url + LOGIN), db)).isEqualTo(SUM);
      assertThat(sumOfIds(HiveConnection.builder(url).hiveServer2Login("alice", PASSWORD), db))
          .isEqualTo(SUM);
      assertThat(refusal(url + ";user=alice;password=e").code())
          .isEqualTo(ErrorCode.AUTHENTICATION_FAILED);
      assertThat(refusal(url + LOGIN + "x").code()).isEqualTo(ErrorCode.AUTHENTICATION_FAILED);
      assertThat(
              refusal(url.replaceAll(";(sslTrustStore|trustStorePassword)=[^;]*", "") + LOGIN)
                  .code())
          .isEqualTo(ErrorCode.UNTRUSTED_CERTIFICATE);
      assertThat(refusal(url.replace("//localhost", "//127.0.0.1") + LOGIN).code())
          .isEqualTo(ErrorCode.UNTRUSTED_CERTIFICATE);
      assertThat(refusal(url.replaceAll(";(ssl|trust)\\w*=[^;]*", "") + LOGIN))
          .hasMessageContaining("ssl, transportMode and auth");
    }
  }

  @Test
  void noSaslAndASecondAddress() {
    TestHiveServer.Listener stopped = server.listener().noSasl().start();
    stopped.close();
    try (TestHiveServer.Listener listener = server.listener().noSasl().start()) {
      String first = stopped.url().replaceFirst(".*//([^/]*)/.*", "$1");

      assertThat(
              sumOfIds(
                  HiveConnection.builder(listener.url().replace("//", "//" + first + ",")), db))
          .isEqualTo(SUM);
    }
  }

  @Test
  void connectionsOwnKerberosOverBothTransports() {
    try (TestKdc kdc = TestKdc.start("HS2.TEST");
        TestHiveServer secure = TestHiveServer.builder().kerberos(kdc, Protection.PRIVACY).start();
        TestHiveServer.Listener http = secure.listener().http().start()) {
      TestDatabase there = withTable(secure);
      Kerberos alice =
          Kerberos.builder().keytab(kdc.addPrincipal("alice")).krb5Conf(kdc.krb5Conf()).build();

      assertThat(sumOfIds(HiveConnection.builder(secure.url()).kerberos(alice), there))
          .isEqualTo(SUM);
      assertThat(sumOfIds(HiveConnection.builder(http.url()).kerberos(alice), there))
          .isEqualTo(SUM);
      assertThat(refusal(secure.url().replaceFirst(";principal=[^;]*", "")))
          .hasMessageContaining("takes only Kerberos");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:hive2://h/;serviceDiscoveryMode=zooKeeper     | serviceDiscoveryMode is not supported. Write the servers' own
          jdbc:hive2://h/;password=s3cret;twoWay=true        | twoWay is not supported
          jdbc:hive2://h/;pasword=s3cret                     | Did you mean password?
          jdbc:hive2://h/;password=s3cret;Pa55               | write ; as %3B
          jdbc:hive2://h/;password=s3cret%Pa55               | write % as %25
          jdbc:hive2://h/;password=s3cret;Pa55=x             | write ; as %3B
          jdbc:hive2://h/;SSL=true;ssl=false                 | gives ssl twice
          jdbc:hive2://h/;saslQop=auth-conf                  | protects only Kerberos
          jdbc:hive2://h/;auth=browser                       | this value of auth
          jdbc:hive2://h/;principal=hive/_HOST@R             | needs Kerberos
          jdbc:hive2://h/;sslTrustStore=a                    | Add ssl=true
          jdbc:hive2://h/;ssl=true;sslTrustStore=absent.jks  | no trust store at absent.jks
          jdbc:hive2://me:s3cret@h/                          | write the server as HOST:PORT
          jdbc:hive://h/;password=s3cret                     | must start with jdbc:hive2://
          hive2://h/;password=s3cret                         | thrift://HOST:PORT
          """)
  void urlThatCannotBeHonouredIsRefused(String url, String words) {
    // The host is never contacted, since the settings are checked first.
    PropolisException refusal = refusal(url.replaceFirst("(//|@)h/", "$1127.0.0.1:1/"));

    assertThat(refusal).hasMessageContaining(words);
    assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID_SETTING);
  }

  @Test
  void deniedTableIsItsOwnError() {
    TestDatabase secret = withTable(server);
    server.deny(secret.name(), "t");

    assertThat(((Problem) sumOfIds(HiveConnection.builder(server.url()), secret)).code())
        .isEqualTo(ErrorCode.ACCESS_DENIED);
  }

  @Test
  void failureWhileReadingQuotesNoRow() {
    TestDatabase other = server.metastore().createDatabase();
    other.table("s", "word string").row("private-value").create();
    server.execute(
        "CREATE VIEW %s.t AS SELECT reflect('java.lang.Integer', word) AS id FROM %<s.s"
            .formatted(other.name()));

    Problem problem = (Problem) sumOfIds(HiveConnection.builder(server.url()), other);

    assertThat(problem.code()).isEqualTo(ErrorCode.HIVESERVER2_ERROR);
    assertThat(problem.message()).doesNotContain("private-value");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void serverThatStopsMidQueryGivesNoPartialResult(boolean http) {
    TestHiveServer.Listener listener =
        (http ? server.listener().http() : server.listener()).start();
    Rule stopsTheServer = onEachValue(listener::close);

    try (HiveConnection hive = HiveConnection.builder(listener.url() + ";fetchSize=100").open()) {
      TableScan scan =
          hive.datastore(db.name())
              .scan()
              .rules(stopsTheServer)
              .checks(Check.of("act", "t", "id"))
              .run()
              .tables()
              .get(0);

      assertThat(scan.problem().code()).isEqualTo(ErrorCode.QUERY_INTERRUPTED);
      assertThat(scan.checks())
          .extracting(CheckResult::status)
          .containsExactly(CheckResult.Status.ERROR);
    }
  }

  /** Over HTTP, where no closing socket could tell the server. */
  @Test
  @Timeout(60)
  void cancellingStopsTheQueryOnTheServer() throws InterruptedException {
    server.execute(
        "CREATE VIEW %s.slow AS SELECT DISTINCT reflect('java.lang.Thread', 'sleep', CAST(id %% 2 + 50 AS bigint)) AS x FROM %<s.t"
            .formatted(db.name()));
    try (TestHiveServer.Listener listener = server.listener().http().start();
        HiveConnection hive = HiveConnection.builder(listener.url()).open()) {
      long before = server.openOperations();
      server.clearStatements();
      Running<ProfileResult> running = hive.datastore(db.name()).profile().tables("slow").start();
      while (server.statements().stream().noneMatch(sql -> sql.startsWith("SELECT"))) {
        Thread.sleep(20);
      }
      assertThat(server.openOperations()).isEqualTo(before + 1);

      running.cancel();
      while (server.openOperations() > before) {
        Thread.sleep(20);
      }

      assertThat(Cluster.sumOfIds(hive, db, "t")).isEqualTo(SUM);
    }
  }

  @Test
  void closingLeavesNoSessionOrQueryBehind() {
    try (TestHiveServer.Listener listener = server.listener().http().start()) {
      long before = server.openSessions();
      try (HiveConnection hive = HiveConnection.builder(listener.url()).open()) {
        assertThat(hive.datastore(db.name()).read("t").open().next().get(0)).isEqualTo(0);
        assertThat(hive.datastore(db.name()).tableNames()).contains("t");
        assertThat(server.openSessions()).isEqualTo(before + 2);
      }

      assertThat(server.openSessions()).isEqualTo(before);
    }
  }

  @Test
  void serverThatIsDownCostsOnlyTheDeclinedTables() {
    TestDatabase mixed = withTable(server);
    mixed.table("u", "id int").row(1).create();
    TestHiveServer.Listener stopped = server.listener().start();
    stopped.close();
    HiveConnection.Builder builder =
        HiveConnection.builder(server.metastore().uri())
            .allowLocalFiles()
            .hiveServer2(stopped.url());

    try (HiveConnection hive = builder.open()) {
      assertThat(((Problem) Cluster.sumOfIds(hive, mixed, "t")).code())
          .isEqualTo(ErrorCode.HIVESERVER2_UNREACHABLE);
      assertThat(Cluster.sumOfIds(hive, mixed, "u")).isEqualTo(1L);
    }
    assertThat(builder.doctor().steps())
        .last()
        .extracting(Diagnosis.Step::link, Diagnosis.Step::code)
        .containsExactly(Diagnosis.Link.HIVESERVER2, ErrorCode.HIVESERVER2_UNREACHABLE);
    assertThat(HiveConnection.builder(server.url()).doctor().passed()).isTrue();
  }

  private static Rule onEachValue(Runnable action) {
    return new Rule() {
      @Override
      public String id() {
        return "act";
      }

      @Override
      public Assertion bind(CheckContext check) {
        return Assertion.eachValue(
            check.fields().get(0),
            "pass",
            (values, row) -> {
              action.run();
              return true;
            });
      }
    };
  }
}
