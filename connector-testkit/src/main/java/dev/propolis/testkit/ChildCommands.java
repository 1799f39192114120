package dev.propolis.testkit;

import java.util.List;

/** What a server in a child JVM does at its parent's request, one command at a time. */
interface ChildCommands {
  /** Returns the answer, which is one line and may be empty. */
  String run(String name, List<String> arguments) throws Exception;
}
