package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("full")
class MetastoreVersionsTest {
  @ParameterizedTest
  @EnumSource
  void replicaServesTheFixturesUntilItIsCut(HiveVersion version) throws TException {
    try (TestMetastore metastore = TestMetastore.builder().version(version).start()) {
      TestDatabase db = metastore.createDatabase("sales");
      db.table("t", "id int").partitionedBy("p int").row(1, 1).create();
      db.view("v", "id int", "select 1");
      TestMetastore.Replica replica = metastore.startReplica();
      URI uri = URI.create(replica.uri());
      try (TSocket socket = new TSocket(uri.getHost(), uri.getPort())) {
        socket.open();
        var client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
        assertThat(client.get_all_tables("sales")).containsExactly("t", "v");

        replica.close();

        assertThatThrownBy(client::get_all_databases).isInstanceOf(TTransportException.class);
      }
      assertThat(new Catalog(db).partitionNames("t")).containsExactly("p=1");
    }
  }
}
