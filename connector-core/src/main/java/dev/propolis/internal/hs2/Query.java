package dev.propolis.internal.hs2;

import dev.propolis.internal.support.Cancellation;
import java.util.ArrayList;
import java.util.List;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The rows of one statement, for one thread. Closing it early stops it on the server. */
final class Query implements AutoCloseable {
  private static final int FIRST_PAGE_ROWS = 1_000;
  private static final int MAX_PAGE_ROWS = 100_000;
  private static final long PAGE_BYTES = 4 << 20;

  private final Sessions sessions;
  private final int maxRows;
  private @Nullable Session session;
  private boolean isReady;
  private int pageRows = FIRST_PAGE_ROWS;

  Query(Sessions sessions, String sql) {
    this.sessions = sessions;
    this.maxRows = sessions.url.option("fetchSize").map(Integer::valueOf).orElse(MAX_PAGE_ROWS);
    this.session = sessions.start(sql);
  }

  /** All the rows of a statement that has few, as text. */
  static List<List<@Nullable String>> texts(Sessions sessions, String sql) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    try (Query query = new Query(sessions, sql)) {
      for (Page page = query.next(); page != null; page = query.next()) {
        for (int row = 0; row < page.size(); row++) {
          rows.add(page.texts(row));
        }
      }
    }
    return rows;
  }

  /** The next rows, or null once the server has said that there are no more. */
  @Nullable Page next() {
    Session running = session;
    if (running == null) {
      return null;
    }
    try {
      if (!isReady) {
        running.awaitRows();
        isReady = true;
      }
      Page page = Page.of(running.fetch(Math.min(pageRows, maxRows)));
      if (page.size() > 0) {
        pageRows = (int) Math.min(MAX_PAGE_ROWS, 1 + PAGE_BYTES * page.size() / page.bytes());
        return page;
      }
      running.finish();
      session = null;
      sessions.release(running);
      return null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    } catch (TException | Session.Refusal e) {
      throw sessions.failure(running, e);
    }
  }

  @Override
  public void close() {
    if (session != null) {
      sessions.discard(session);
    }
  }
}
