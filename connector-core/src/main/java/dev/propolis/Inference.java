package dev.propolis;

import static java.util.stream.Collectors.joining;

import dev.propolis.check.Check;
import dev.propolis.internal.checkfile.InferredFile;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.infer.Inferrer;
import dev.propolis.internal.scan.ScanSettings;
import dev.propolis.result.Plan;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.TableProfile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Profiles tables, and reads them once more to infer checks. It is immutable. */
public final class Inference extends Job<InferredChecks> {
  static final int DEFAULT_LEVEL = 2;
  private static final int MAX_LEVEL = 5;

  private final Profile profile;
  private final int level;

  Inference(Profile profile, int level) {
    if (level < 0 || level > MAX_LEVEL) {
      throw ConnectionSettings.invalid(
          "The level of inference must be from 0 to " + MAX_LEVEL + ", but is " + level);
    }
    this.profile = profile;
    this.level = level;
  }

  /** The plan of the first pass. The second reads no more. */
  @Override
  public Plan explain() {
    return profile.explain();
  }

  @Override
  InferredChecks execute(Tracker tracker) {
    Scope scope = profile.scope;
    ScanSettings settings = ScanRun.settings(scope, new CheckingJob.Options());
    Map<String, List<String>> tableNames = new ConcurrentHashMap<>();
    List<InferredChecks> tables =
        profile.forEachTable(
            tracker,
            pass -> {
              TableProfile described = profile.profile(pass, tracker);
              Filter where =
                  pass.table().limitTo(pass.table().limits().forSeveralPasses(), pass.where());
              List<Check> checks =
                  new Inferrer(
                          pass.again(where, Pass.Listener.NONE),
                          described,
                          level,
                          settings,
                          () ->
                              tableNames.computeIfAbsent(
                                  described.database(),
                                  scope.connection().routes().catalog()::tableNames))
                      .infer();
              return new InferredChecks(
                  new ProfileResult(List.of(described)), InferredFile.write(checks));
            },
            unread -> new InferredChecks(new ProfileResult(List.of(unread.profile())), ""));
    return new InferredChecks(
        new ProfileResult(
            tables.stream().flatMap(table -> table.profile().tables().stream()).toList()),
        tables.stream()
            .map(InferredChecks::yaml)
            .filter(yaml -> !yaml.isEmpty())
            .collect(joining("\n")));
  }
}
