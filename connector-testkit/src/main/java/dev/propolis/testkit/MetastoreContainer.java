package dev.propolis.testkit;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports.Binding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/**
 * Apache's image of Hive, run as a metastore by Testcontainers. It does not see the tables' files.
 */
final class MetastoreContainer implements MetastoreServer {
  private static final String IMAGE = "apache/hive:4.0.1";
  private static final int THRIFT_PORT = 9083;

  private final GenericContainer<?> container = new GenericContainer<>(IMAGE);
  private final Path directory;

  MetastoreContainer() {
    // Docker would publish the port on every interface.
    PortBinding onLoopback =
        new PortBinding(Binding.bindIp(Ports.ADDRESS), ExposedPort.tcp(THRIFT_PORT));
    container
        .withEnv("SERVICE_NAME", "metastore")
        .withExposedPorts(THRIFT_PORT)
        .withCreateContainerCmdModifier(
            create -> requireNonNull(create.getHostConfig()).withPortBindings(onLoopback))
        .waitingFor(Wait.forListeningPort().withStartupTimeout(Duration.ofMinutes(3)))
        .start();
    try {
      // The metastore makes each table's folder for itself, so its user must be able to.
      directory = Files.createTempDirectory(Path.of("/tmp"), "propolis-");
    } catch (IOException e) {
      container.stop();
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int port() {
    return container.getMappedPort(THRIFT_PORT);
  }

  @Override
  public Path directory() {
    return directory;
  }

  @Override
  public int serveAnotherPort() {
    throw new IllegalStateException("A metastore in Docker has no replicas");
  }

  @Override
  public void restart() {
    throw new IllegalStateException("A metastore in Docker cannot be restarted");
  }

  @Override
  public void close() {
    container.stop();
    Directories.delete(directory);
  }
}
