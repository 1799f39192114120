package dev.propolis;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.internal.catalog.Metastore;
import dev.propolis.internal.catalog.PartitionRecord;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.hs2.HiveServer;
import dev.propolis.internal.source.StorageProbe;
import dev.propolis.internal.source.Warehouse;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.internal.support.Wording;
import dev.propolis.kerberos.Identity;
import dev.propolis.result.Diagnosis;
import dev.propolis.result.Diagnosis.Link;
import dev.propolis.result.Diagnosis.Status;
import dev.propolis.result.Diagnosis.Step;
import dev.propolis.storage.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tests each link of a connection in turn, with an identity that reserves no realm. */
final class Doctor {
  private static final int MAX_TABLES = 1_000;
  private static final int TABLE_BATCH = 100;
  private static final int LOCATIONS_PER_FILE_SYSTEM = 5;

  private final ConnectionSettings settings;
  private final List<Step> steps = new ArrayList<>();
  private Link current = Link.SETTINGS;

  Doctor(ConnectionSettings settings) {
    this.settings = settings;
  }

  Diagnosis run() {
    try (Login login = settings.validatedLogin(Identity::unreserved)) {
      pass("The settings are complete.", Link.KDC);
      if (login == null) {
        skipUpTo(Link.METASTORE, "The connection does not use Kerberos.");
      } else {
        pass("The KDC at " + login.reachKdc() + " answers.", Link.LOGIN);
        pass("Logged in as " + login.logIn() + ".", Link.METASTORE);
      }
      try (HiveConnection connection = settings.connect(login)) {
        Warehouse warehouse = connection.routes().warehouse();
        if (warehouse == null) {
          skipUpTo(Link.HIVESERVER2, "The connection has no metastore.");
        } else {
          testNativeRoute(warehouse);
        }
        HiveServer server = connection.routes().server();
        if (server != null) {
          current = Link.HIVESERVER2;
          pass(
              "HiveServer2 answers, and lists "
                  + Wording.count(server.databases().size(), "database")
                  + ".",
              current);
        }
      }
    } catch (PropolisException e) {
      Cancellation.check();
      steps.add(new Step(current, Status.FAILED, e.code(), e.problem().message()));
      EnumSet.allOf(Link.class).stream()
          .filter(link -> link.compareTo(current) > 0)
          .filter(link -> link != Link.HIVESERVER2 || settings.serverUrl != null)
          .forEach(
              link -> steps.add(new Step(link, Status.SKIPPED, null, "An earlier step failed.")));
    }
    return new Diagnosis(steps);
  }

  private void testNativeRoute(Warehouse warehouse) {
    Map<String, List<Descriptor>> locations = sampleLocations(warehouse);
    pass(
        "The metastore answers, and lists "
            + Wording.count(warehouse.catalog().databases().size(), "database")
            + ".",
        Link.STORAGE);
    locations.forEach(
        (fileSystem, descriptors) -> steps.add(probe(warehouse, fileSystem, descriptors)));
    if (locations.isEmpty()) {
      steps.add(
          new Step(
              Link.STORAGE,
              Status.SKIPPED,
              null,
              "No table that can be read was found. A sync says why."));
    }
  }

  private void pass(String message, Link next) {
    steps.add(new Step(current, Status.OK, null, message));
    current = next;
  }

  private void skipUpTo(Link next, String why) {
    EnumSet.range(current, next).stream()
        .filter(link -> link != next)
        .forEach(link -> steps.add(new Step(link, Status.SKIPPED, null, why)));
    current = next;
  }

  /** A few readable locations on each file system, from the first tables of each database. */
  private static Map<String, List<Descriptor>> sampleLocations(Warehouse warehouse) {
    Metastore catalog = warehouse.catalog();
    Map<String, List<Descriptor>> byFileSystem = new TreeMap<>();
    List<String> databases = catalog.databases();
    int perDatabase =
        Math.max(1, Math.min(TABLE_BATCH, MAX_TABLES / Math.max(1, databases.size())));
    for (String database : databases.subList(0, Math.min(databases.size(), MAX_TABLES))) {
      List<TableRecord> tables =
          Job.isolated(() -> firstTables(catalog, database, perDatabase), problem -> List.of());
      for (TableRecord table : tables) {
        if (warehouse.classifier().classify(table).isEmpty()) {
          for (Descriptor descriptor :
              Job.isolated(
                  () -> lastDirectory(warehouse, table), problem -> List.<Descriptor>of())) {
            String location = warehouse.classifier().locations().canonical(descriptor.location());
            byFileSystem
                .computeIfAbsent(
                    Location.parse(location).orElseThrow().fileSystem(),
                    unused -> new ArrayList<>())
                .add(descriptor);
          }
        }
      }
    }
    return byFileSystem;
  }

  private static List<TableRecord> firstTables(Metastore catalog, String database, int limit) {
    List<String> names = catalog.tableNames(database).stream().limit(limit).toList();
    return names.isEmpty()
        ? List.of()
        : catalog.tables(database, names).stream()
            .sorted(Comparator.comparing(TableRecord::name))
            .toList();
  }

  /**
   * The table's directory, or its last partition's, since a whole table may be too large to list.
   */
  private static List<Descriptor> lastDirectory(Warehouse warehouse, TableRecord table) {
    if (table.partitionKeys().isEmpty()) {
      return List.of(table.descriptor());
    }
    List<String> names = warehouse.catalog().partitionNames(table);
    return names.isEmpty()
        ? List.of()
        : warehouse
            .catalog()
            .partitions(table, names.subList(names.size() - 1, names.size()))
            .stream()
            .filter(partition -> warehouse.classifier().classify(table, partition).isEmpty())
            .map(PartitionRecord::descriptor)
            .toList();
  }

  /** One denied table does not mean that the file system is closed, so a few are tried. */
  private static Step probe(Warehouse warehouse, String fileSystem, List<Descriptor> candidates) {
    Step outcome =
        new Step(
            Link.STORAGE,
            Status.SKIPPED,
            null,
            fileSystem + " answers, but none of the locations tried holds a file.");
    for (Descriptor candidate :
        candidates.subList(0, Math.min(candidates.size(), LOCATIONS_PER_FILE_SYSTEM))) {
      try {
        if (StorageProbe.readsAFile(warehouse, candidate)) {
          return new Step(
              Link.STORAGE, Status.OK, null, "Read a file in " + candidate.location() + ".");
        }
      } catch (PropolisException e) {
        Cancellation.check();
        outcome = new Step(Link.STORAGE, Status.FAILED, e.code(), e.problem().message());
        if (e.code() != ErrorCode.ACCESS_DENIED && e.code() != ErrorCode.ENCRYPTED_FILE) {
          break;
        }
      }
    }
    return outcome;
  }
}
