package dev.propolis.testkit;

import java.time.Duration;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;

/** Registers fixtures, one call at a time, so that writers cannot deadlock inside Derby. */
final class MetastoreClient implements AutoCloseable {
  private static final int PARTITIONS_PER_CALL = 500;
  private static final int TIMEOUT_MILLIS = (int) Duration.ofMinutes(5).toMillis();

  private final TSocket socket;
  private final ThriftHiveMetastore.Client thrift;

  MetastoreClient(int port) {
    try {
      socket = new TSocket(new TConfiguration(), Ports.ADDRESS, port, TIMEOUT_MILLIS);
      socket.open();
    } catch (TTransportException e) {
      throw new IllegalStateException("Cannot connect to the test metastore on port " + port, e);
    }
    thrift = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
  }

  void createDatabase(Database database) {
    call("create database " + database.getName(), () -> thrift.create_database(database));
  }

  void createTable(Table table) {
    call(
        "create table " + table.getDbName() + "." + table.getTableName(),
        () -> thrift.create_table(table));
  }

  void addPartitions(List<Partition> partitions) {
    for (int from = 0; from < partitions.size(); from += PARTITIONS_PER_CALL) {
      List<Partition> batch =
          partitions.subList(from, Math.min(partitions.size(), from + PARTITIONS_PER_CALL));
      call(
          "add partitions to " + batch.get(0).getDbName() + "." + batch.get(0).getTableName(),
          () -> thrift.add_partitions(batch));
    }
  }

  private synchronized void call(String purpose, Call call) {
    try {
      call.run();
    } catch (TException e) {
      throw new IllegalStateException("Cannot " + purpose + ": " + e.getMessage(), e);
    }
  }

  @Override
  public synchronized void close() {
    socket.close();
  }

  private interface Call {
    void run() throws TException;
  }
}
