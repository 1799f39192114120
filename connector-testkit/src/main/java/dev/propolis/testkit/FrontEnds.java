package dev.propolis.testkit;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.cli.thrift.ThriftBinaryCLIService;
import org.apache.hive.service.cli.thrift.ThriftCLIService;
import org.apache.hive.service.cli.thrift.ThriftHttpCLIService;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.thrift.TException;

/**
 * Opens ports on one HiveServer2, with Hive's own Thrift servers. They record what clients run,
 * since Hive's hooks see no {@code SET}. None is ever stopped, because Hive may then end the JVM.
 */
final class FrontEnds {
  private final CLIService service;
  private final List<String> statements = new CopyOnWriteArrayList<>();

  FrontEnds(CLIService service) {
    this.service = service;
  }

  List<String> statements() {
    return statements;
  }

  void start(Map<String, String> settings) {
    HiveConf conf = new HiveConf(service.getHiveConf());
    settings.forEach(conf::set);
    PasswordCheck.expectInNewThreads(settings);
    ThriftCLIService frontEnd =
        "http".equals(conf.get("hive.server2.transport.mode")) ? new Http() : new Binary();
    try {
      frontEnd.init(conf);
      frontEnd.start();
    } catch (RuntimeException e) {
      // The parent sees only this message, and must be able to tell that the port was taken.
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new IllegalStateException(cause.toString(), e);
    }
  }

  private final class Binary extends ThriftBinaryCLIService {
    Binary() {
      super(service);
    }

    @Override
    public TExecuteStatementResp ExecuteStatement(TExecuteStatementReq request) throws TException {
      statements.add(request.getStatement());
      return super.ExecuteStatement(request);
    }
  }

  private final class Http extends ThriftHttpCLIService {
    Http() {
      super(service);
    }

    @Override
    public TExecuteStatementResp ExecuteStatement(TExecuteStatementReq request) throws TException {
      statements.add(request.getStatement());
      return super.ExecuteStatement(request);
    }
  }
}
