package dev.propolis.cli;

import dev.propolis.HiveConnection;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that keep values out of results. */
final class PrivacyOptions {
  @Option(
      names = "--mask",
      paramLabel = "DB.TABLE.FIELD",
      description = "Keep this field's values out of results. May hold *, and be repeated.")
  private List<String> masked = new ArrayList<>();

  @Option(
      names = "--withhold-values",
      description = "Keep all row values, top values and bounds out of results.")
  private boolean withholdsValues;

  @Option(names = "--no-automatic-masking", description = "Show card and social security numbers.")
  private boolean showsSensitive;

  /** What the options mask is masked besides what the settings do. */
  HiveConnection.Builder applyTo(HiveConnection.Builder builder, Section settings) {
    masked.forEach(builder::masked);
    List<String> configured = settings.names("masked");
    settings.located("masked", () -> configured.forEach(builder::masked));
    if (withholdsValues || settings.flag("withhold_values").orElse(false)) {
      builder.withholdValues();
    }
    if (showsSensitive || !settings.flag("automatic_masking").orElse(true)) {
      builder.withoutAutomaticMasking();
    }
    return builder;
  }
}
