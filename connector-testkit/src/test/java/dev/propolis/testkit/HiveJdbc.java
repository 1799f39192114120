package dev.propolis.testkit;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Hive's own JDBC driver, in a class loader that shares nothing with the tests. */
final class HiveJdbc {
  private static final Driver DRIVER = load();

  private HiveJdbc() {}

  static Connection connect(String url, String user, String password) throws SQLException {
    Properties login = new Properties();
    login.setProperty("user", user);
    login.setProperty("password", password);
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    thread.setContextClassLoader(DRIVER.getClass().getClassLoader());
    try {
      return DRIVER.connect(url, login);
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  private static Driver load() {
    List<Path> jars = new ArrayList<>(ServerJars.hiveServer());
    jars.addAll(new MavenClasspath().add("org.apache.hive:hive-jdbc:4.0.1", "*:*").resolve());
    try {
      List<URL> urls = new ArrayList<>();
      for (Path jar : jars) {
        urls.add(jar.toUri().toURL());
      }
      return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
          .loadClass("org.apache.hive.jdbc.HiveDriver")
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (MalformedURLException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
