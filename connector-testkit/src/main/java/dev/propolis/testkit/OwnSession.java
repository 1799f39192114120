package dev.propolis.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.cli.FetchOrientation;
import org.apache.hive.service.cli.FetchType;
import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.OperationHandle;
import org.apache.hive.service.cli.RowSet;
import org.apache.hive.service.cli.SessionHandle;

/** The testkit's Hive session. It calls the server from within, so it needs no credentials. */
final class OwnSession {
  private static final int ROWS_PER_FETCH = 1000;

  private final CLIService service;
  private final SessionHandle handle;

  OwnSession(CLIService service) throws HiveSQLException {
    this.service = service;
    this.handle =
        service.openSession(CLIService.SERVER_VERSION, "testkit", "", Ports.ADDRESS, Map.of());
  }

  List<List<Object>> run(String sql) throws HiveSQLException {
    OperationHandle operation = service.executeStatement(handle, sql, Map.of());
    try {
      return operation.hasResultSet() ? rowsOf(operation) : List.of();
    } finally {
      service.closeOperation(operation);
    }
  }

  private List<List<Object>> rowsOf(OperationHandle operation) throws HiveSQLException {
    List<List<Object>> rows = new ArrayList<>();
    while (true) {
      RowSet batch =
          service.fetchResults(
              operation, FetchOrientation.FETCH_NEXT, ROWS_PER_FETCH, FetchType.QUERY_OUTPUT);
      if (batch.numRows() == 0) {
        return rows;
      }
      // Hive hands out the same array for every row.
      batch.forEach(row -> rows.add(Arrays.asList(row.clone())));
    }
  }

  long otherSessions() {
    return service.getSessionManager().getSessions().stream()
        .filter(session -> !session.getSessionHandle().equals(handle))
        .count();
  }

  long otherOperations() {
    return service.getSessionManager().getOperations().stream()
        .filter(operation -> !operation.getParentSession().getSessionHandle().equals(handle))
        .count();
  }
}
