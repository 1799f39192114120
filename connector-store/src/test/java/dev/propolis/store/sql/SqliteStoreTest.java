package dev.propolis.store.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest {
  @Test
  void keepsWhatItIsGiven(@TempDir Path directory) {
    TableKey table = new TableKey("a", "b", "c");
    try (Store store = SqlStore.open(directory.toString());
        Store.Lock unused = store.tryLock(table).orElseThrow()) {
      assertThat(store.tryLock(table)).isEmpty();
      store.commit(table, "summary", "snapshot", Instant.EPOCH, Instant.MIN);
      store.changeStates(table, "", Set.of("old"), Map.of("new", new byte[] {1}));
    }
    try (Store store = SqlStore.inDirectory(directory)) {
      assertThat(store.tables()).containsExactly(table);
      assertThat(store.snapshots(table)).containsExactly("snapshot");
      assertThat(store.stateNames(table)).isEqualTo(Map.of("", Set.of("new")));
      assertThat(store.states(table, "", Set.of("new")).get("new")).containsExactly(1);
    }
  }
}
