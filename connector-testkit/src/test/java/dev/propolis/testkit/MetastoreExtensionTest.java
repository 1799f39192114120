package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import org.apache.thrift.TException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
class MetastoreExtensionTest {
  private static final Set<String> databaseNames = new HashSet<>();
  private static TestMetastore firstServer;

  @BeforeAll
  static void beforeAll(TestMetastore metastore, TestDatabase db) {
    firstServer = metastore;
    databaseNames.add(db.name());
  }

  @BeforeEach
  void beforeEach(TestDatabase db) {
    assertThat(databaseNames.add(db.name())).isTrue();
  }

  @RepeatedTest(2)
  void sharesTheServerButNoDatabase(TestMetastore metastore, TestDatabase db) throws TException {
    assertThat(metastore).isSameAs(firstServer).isSameAs(TestMetastore.shared());
    assertThat(db.metastore()).isSameAs(metastore);
    assertThat(databaseNames.add(db.name())).isTrue();
    assertThat(db.directory()).isEmptyDirectory();
    assertThat(new Catalog(db).tables()).isEmpty();
    db.table("t", "id int").create();
  }
}
