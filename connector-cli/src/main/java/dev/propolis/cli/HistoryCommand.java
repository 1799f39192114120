package dev.propolis.cli;

import static java.util.stream.Collectors.toSet;

import dev.propolis.History;
import dev.propolis.internal.support.Wording;
import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import picocli.CommandLine.Mixin;

/** A subcommand that works on what runs have stored, and needs no metastore. */
abstract class HistoryCommand extends Subcommand {
  @Mixin private ConfigOptions settings = new ConfigOptions();
  @Mixin private StateOption state = new StateOption();

  abstract void run(History history, Console console);

  @Override
  final ExitCode run(Console console) {
    try (Store store = state.openExisting(settings.config())) {
      run(History.of(settings.name().map(name -> narrowed(store, name)).orElse(store)), console);
    }
    return ExitCode.PASSED;
  }

  private static Store narrowed(Store store, String connection) {
    Store narrowed = new OneConnection(store, connection);
    if (narrowed.tables().isEmpty()) {
      throw Usage.wrong(
          "The store has no connection "
              + connection
              + "."
              + Wording.suggestion(
                  connection, store.tables().stream().map(TableKey::connection).collect(toSet())));
    }
    return narrowed;
  }
}
