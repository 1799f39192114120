package dev.propolis;

import static java.util.stream.Collectors.toSet;

import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.internal.checkfile.InferredFile;
import dev.propolis.internal.infer.Inferrer;
import dev.propolis.result.ProfileResult;
import java.nio.file.Path;
import java.util.List;

/**
 * A profile, and the checks that were inferred from it.
 *
 * @param profile the tables' profiles. A table in error has no checks.
 * @param yaml the checks, as a check file
 */
public record InferredChecks(ProfileResult profile, String yaml) {
  public List<Check> checks() {
    return CheckFiles.parse(yaml);
  }

  /**
   * Writes the checks to a file, or brings it up to date. Inferred checks of its fields are
   * replaced or dropped, unless somebody has edited them. All else in the file stays as it is.
   */
  public void saveTo(Path file) {
    InferredFile.save(
        file,
        checks(),
        profile.tables().stream()
            .filter(table -> table.rowCount() >= Inferrer.MIN_ROWS)
            .flatMap(table ->
                table.fields().stream()
                    .map(field -> table.database() + "." + table.name() + "." + field.name()))
            .collect(toSet()));
  }
}
