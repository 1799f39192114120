package dev.propolis.testkit;

import java.nio.file.Path;

/** A running metastore, with a temporary folder. */
interface MetastoreServer extends AutoCloseable {
  /** On loopback. It never asks for Kerberos. */
  int port();

  Path directory();

  /** Starts one more Thrift server, Kerberized if the options say so, and returns its port. */
  int serveAnotherPort();

  /** Returns once all ports are served again. */
  void restart();

  @Override
  void close();
}
