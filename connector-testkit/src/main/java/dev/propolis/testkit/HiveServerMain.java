package dev.propolis.testkit;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.server.HiveServer2;

/** Runs a metastore and HiveServer2 in the child JVM. */
final class HiveServerMain implements ChildCommands {
  private final MetastoreMain metastore;
  private final FrontEnds frontEnds;
  private final OwnSession session;

  private HiveServerMain(MetastoreMain metastore, CLIService service) throws Exception {
    this.metastore = metastore;
    this.frontEnds = new FrontEnds(service);
    this.session = new OwnSession(service);
  }

  /** Takes the metastore's port and distribution, and then settings as {@code key=value}. */
  public static void main(String[] args) throws Exception {
    int metastorePort = Integer.parseInt(args[0]);
    List<String> extras = List.of(args).subList(2, args.length);
    SiteFiles.install(extras);
    Map<String, String> settings = HiveSettings.of(metastorePort, extras);
    SiteFiles.write(settings, Path.of(ChildMain.CLASS_FOLDER, "hive-site.xml"));

    MetastoreSchema.create(Path.of(args[1]));
    MetastoreMain metastore =
        MetastoreMain.start(HiveVersion.V4_0, metastorePort, HiveSettings.FOR_METASTORE);
    HiveServer2 server = new HiveServer2();
    server.init(new HiveConf());
    server.start();
    ChildMain.obey(new HiveServerMain(metastore, server.getCliService()));
  }

  @Override
  public String run(String name, List<String> arguments) throws Exception {
    switch (name) {
      case "serve" -> metastore.run(name, arguments);
      case "listen" -> frontEnds.start(SiteFiles.parse(arguments));
      case "deny" -> DenyingAuthorizer.deny(arguments.get(0), arguments.get(1));
      case "clear-statements" -> frontEnds.statements().clear();
      default -> {
        return serialize(answer(name, arguments));
      }
    }
    return "";
  }

  private Object answer(String name, List<String> arguments) throws Exception {
    return switch (name) {
      case "run" -> session.run(String.join("", arguments));
      case "statements" -> List.copyOf(frontEnds.statements());
      case "count-operations" -> session.otherOperations();
      case "count-sessions" -> session.otherSessions();
      default -> throw new UnsupportedOperationException(name);
    };
  }

  private static String serialize(Object answer) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
      output.writeObject(answer);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
