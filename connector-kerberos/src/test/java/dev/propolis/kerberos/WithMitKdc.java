package dev.propolis.kerberos;

import static dev.propolis.kerberos.Fixtures.TIMEOUT;
import static dev.propolis.kerberos.Fixtures.keytab;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a realm of its own on MIT's KDC, with a Hive service in it. */
abstract class WithMitKdc {
  static final String HIVE = "hive/_HOST";

  @TempDir Path folder;
  MitKdc kdc;
  Acceptor hive;

  @BeforeEach
  void startKdc() throws Exception {
    kdc = new MitKdc("MIT.TEST", folder);
    hive = new Acceptor(kdc.add("hive/node.hive.test", "-requires_preauth"));
  }

  @AfterEach
  void stopKdc() {
    if (kdc != null) {
      kdc.close();
    }
  }

  Identity open(Path keytab) {
    return Identity.open(kdc.settings(keytab).build(), TIMEOUT);
  }

  static <T> List<T> race(List<Callable<T>> tasks) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : threads.invokeAll(tasks)) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdownNow();
    }
  }
}
