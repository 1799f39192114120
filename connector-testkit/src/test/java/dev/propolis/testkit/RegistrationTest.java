package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(MetastoreExtension.class)
class RegistrationTest {
  private final TestDatabase db;
  private final Catalog catalog;

  RegistrationTest(TestDatabase db) {
    this.db = db;
    this.catalog = new Catalog(db);
  }

  @Test
  void tableIsExternalParquetByDefault() throws TException {
    TestTable items =
        db.table("ITEMS", "ID bigint, `unit price` decimal(10, 2), u uniontype<int, string>")
            .serdeParameter("path", "/x")
            .create();

    Table table = catalog.table("items");
    assertThat(table.getTableType()).isEqualTo("EXTERNAL_TABLE");
    assertThat(table.getSd().getCols())
        .extracting(column -> column.getName() + "|" + column.getType())
        .containsExactly("id|bigint", "unit price|decimal(10,2)", "u|uniontype<int,string>");
    assertThat(table.getSd().getInputFormat()).endsWith("MapredParquetInputFormat");
    assertThat(table.getSd().getSerdeInfo().getParameters()).containsEntry("path", "/x");
    assertThat(table.getSd().getLocation()).isEqualTo("file:" + items.directory());
    assertThat(items.directory()).isEqualTo(db.directory().resolve("items")).isEmptyDirectory();
  }

  @Test
  void keepsManagedAndAcidTables() throws TException {
    db.table("plain", "id int").managed().parameter("transactional", "false").create();
    db.table("insert_only", "id int")
        .managed()
        .parameter("transactional", "true")
        .parameter("transactional_properties", "insert_only")
        .create();
    db.table("acid", "id int")
        .partitionedBy("p int")
        .storedAs(TableFormat.ORC)
        .managed()
        .parameter("transactional", "true")
        .row(1, 2)
        .create();

    for (String name : List.of("plain", "insert_only", "acid")) {
      assertThat(catalog.table(name).getTableType()).isEqualTo("MANAGED_TABLE");
    }
    assertThat(catalog.table("plain").getParameters()).containsEntry("transactional", "false");
    assertThat(catalog.table("insert_only").getParameters())
        .containsEntry("transactional_properties", "insert_only");
    assertThat(catalog.table("acid").getParameters())
        .containsEntry("transactional", "true")
        .containsOnlyKeys("transactional", "transient_lastDdlTime");
    assertThat(catalog.partitions("acid")).hasSize(1);
  }

  @Test
  void keepsViewsAndForeignFormats() throws TException {
    db.view("v", "id bigint", "SELECT id FROM customers");
    db.table("ice", "id int")
        .formatClasses(null, null, "org.example.SerDe")
        .parameter("storage_handler", "org.apache.iceberg.mr.hive.HiveIcebergStorageHandler")
        .parameter("table_type", "ICEBERG")
        .create();

    assertThat(catalog.table("v").getTableType()).isEqualTo("VIRTUAL_VIEW");
    assertThat(catalog.table("v").getViewOriginalText()).isEqualTo("SELECT id FROM customers");
    Table ice = catalog.table("ice");
    assertThat(ice.getSd().getInputFormat()).isNull();
    assertThat(ice.getSd().getSerdeInfo().getSerializationLib()).isEqualTo("org.example.SerDe");
    assertThat(ice.getParameters()).containsEntry("table_type", "ICEBERG");
  }

  /** Nothing serves these locations, and the server has no S3 or Azure client. */
  @ParameterizedTest
  @ValueSource(strings = {"hdfs://127.0.0.1:1/x", "hdfs:/x", "s3a://my_bucket/x", "abfs://c@a/x"})
  void keepsRemoteLocations(String location) throws TException {
    TestTable table = db.table("t", "id int").partitionedBy("p int").location(location).create();
    table.partition("1").create();

    assertThat(catalog.table("t").getSd().getLocation()).isEqualTo(location);
    assertThat(catalog.partitions("t").get(0).getSd().getLocation()).isEqualTo(location + "/p=1");
    assertThatIllegalStateException()
        .isThrownBy(() -> table.partition("2").row(1).create())
        .withMessageContaining("not a local folder");
  }

  @Test
  void namesPartitionFoldersAsTheMetastoreNamesPartitions() throws TException {
    TableBuilder builder = db.table("t", "id int").partitionedBy("LABEL_ID string, at timestamp");
    StringBuilder everyCharacter = new StringBuilder();
    IntStream.range(1, 128).forEach(everyCharacter::appendCodePoint);
    TestTable table =
        builder
            .row(1, everyCharacter.substring(0, 40), "2026-03-01 10:00")
            .row(2, everyCharacter.substring(40), "2026-03-01 10:00:00.120")
            .row(3, null, null)
            .row(4, "", null)
            .create();

    assertThat(table.files())
        .map(file -> table.directory().relativize(file.getParent()).toString())
        .hasSize(3)
        .containsExactlyInAnyOrderElementsOf(catalog.partitionNames("t"));
    assertThat(catalog.partitions("t"))
        .extracting(partition -> partition.getValues().get(1))
        .containsExactlyInAnyOrder(
            "2026-03-01 10:00:00", "2026-03-01 10:00:00.12", "__HIVE_DEFAULT_PARTITION__");
    assertThat(catalog.partitions("t"))
        .extracting(partition -> partition.getSd().getLocation())
        .containsExactlyInAnyOrderElementsOf(
            table.files().stream().map(file -> "file:" + file.getParent()).toList());
  }

  @Test
  void partitionCanDifferFromItsTable() throws TException {
    TestTable table = db.table("t", "id bigint").partitionedBy("month int").create();
    Path elsewhere = db.directory().resolve("else where%2F");
    TestPartition partition =
        table
            .partition("01")
            .location("file://" + elsewhere)
            .storedAs(TableFormat.ORC)
            .columns("id int")
            .row(1)
            .create();

    Partition stored = catalog.partitions("t").get(0);
    assertThat(stored.getValues()).containsExactly("01");
    assertThat(stored.getSd().getLocation()).isEqualTo("file:" + elsewhere);
    assertThat(stored.getSd().getInputFormat()).endsWith("OrcInputFormat");
    assertThat(stored.getSd().getCols()).extracting(FieldSchema::getType).containsExactly("int");
    assertThat(partition.directory()).isEqualTo(elsewhere);
    assertThat(table.files())
        .isEqualTo(partition.files())
        .containsExactly(elsewhere.resolve("000000_0"));
  }

  @Test
  void insertAddsAFileToEachPartitionItTouches() throws TException {
    TestTable table = db.table("t", "id int").partitionedBy("p int").row(1, 1).row(2, 2).create();
    table.insert(List.of(new Object[] {3, 2}, new Object[] {4, 3}, new Object[] {5, 2L}));

    assertThat(table.files())
        .map(file -> table.directory().relativize(file).toString())
        .containsExactly("p=1/000000_0", "p=2/000000_0", "p=2/000001_0", "p=3/000000_0");
    assertThat(catalog.partitionNames("t")).containsExactly("p=1", "p=2", "p=3");
  }

  @Test
  void addsMorePartitionsThanOneCallCarries() throws TException {
    TestTable table = db.table("t", "id int").partitionedBy("n int").create();
    table.addPartitions(IntStream.range(0, 520).mapToObj(n -> List.of("" + n)).toList());

    assertThat(catalog.partitions("t")).hasSize(520);
    List<Partition> last =
        catalog.ask(hive -> hive.get_partitions_by_filter(db.name(), "t", "n > 509", (short) -1));
    assertThat(last).hasSize(10);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> table.partition("1", "2"))
        .withMessageContaining("one value for each of [n]");
  }

  @Test
  void refusedTableLeavesTheExistingOneAlone() {
    TestTable table = db.table("t", "id int").row(1).create();

    assertThatIllegalStateException()
        .isThrownBy(() -> db.table("t", "id int").row(2).create())
        .withMessageContaining("already exists");
    assertThat(table.directory().toFile().list()).containsExactly("000000_0");
  }
}
