package dev.propolis.testkit;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a child JVM off the network, whatever its server's defaults are. */
final class LoopbackOnly {
  /** A JVM that is given a hosts file never asks a name server. */
  static final String HOSTS_FILE = "hosts";

  private LoopbackOnly() {}

  static void enforce() throws ReflectiveOperationException, IOException {
    Field implField = InetAddress.class.getDeclaredField("impl");
    implField.setAccessible(true);
    Object impl = implField.get(null);

    // Servers look up the machine's own name, and must find that it is localhost.
    Method hostName = impl.getClass().getMethod("getLocalHostName");
    hostName.setAccessible(true);
    Files.writeString(
        Path.of(HOSTS_FILE), Ports.ADDRESS + " localhost " + hostName.invoke(impl) + "\n");

    // Hive before version 4 always binds the wildcard address, so that is made to mean loopback.
    Field wildcard = impl.getClass().getDeclaredField("anyLocalAddress");
    wildcard.setAccessible(true);
    wildcard.set(impl, InetAddress.getLoopbackAddress());
    if (!new InetSocketAddress(0).getAddress().isLoopbackAddress()) {
      throw new IllegalStateException("Cannot confine this JVM to loopback");
    }
  }
}
