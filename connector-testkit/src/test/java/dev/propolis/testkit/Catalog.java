package dev.propolis.testkit;

import java.net.URI;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** Reads a database back from the metastore, over a connection of its own. */
record Catalog(TestDatabase db) {
  List<String> tables() throws TException {
    return ask(client -> client.get_all_tables(db.name()));
  }

  Table table(String name) throws TException {
    GetTableRequest request = new GetTableRequest(db.name(), name);
    request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
    return ask(client -> client.get_table_req(request).getTable());
  }

  List<String> partitionNames(String table) throws TException {
    return ask(client -> client.get_partition_names(db.name(), table, (short) -1));
  }

  List<Partition> partitions(String table) throws TException {
    List<String> names = partitionNames(table);
    return ask(client -> client.get_partitions_by_names(db.name(), table, names));
  }

  <T> T ask(Question<T> question) throws TException {
    URI uri = URI.create(db.metastore().uri());
    try (TSocket socket = new TSocket(uri.getHost(), uri.getPort())) {
      socket.open();
      return question.put(new ThriftHiveMetastore.Client(new TBinaryProtocol(socket)));
    }
  }

  interface Question<T> {
    T put(ThriftHiveMetastore.Client client) throws TException;
  }
}
