package dev.propolis.internal.infer;

import static java.util.Objects.requireNonNull;

import dev.propolis.check.Check;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.rules.BuiltInRules;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.Judgement;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.internal.scan.Rules;
import dev.propolis.internal.scan.ScanSettings;
import dev.propolis.internal.scan.TableScanner;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.support.Globs;
import dev.propolis.internal.support.Wording;
import dev.propolis.result.CheckResult;
import dev.propolis.result.TableProfile;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Infers the checks of one table from its profile and one more pass. */
public record Inferrer(
    Pass pass,
    TableProfile profile,
    int level,
    ScanSettings settings,
    Supplier<List<String>> otherTables) {
  /** Fewer rows than this are no ground for any claim. */
  public static final int MIN_ROWS = 100;

  private static final String EVIDENCE = "evidence";
  private static final double MOST_FAILING = 0.05;
  private static final Pattern FOREIGN_KEY = Pattern.compile("(.+?)_?(id|key|code)");

  public List<Check> infer() {
    if (profile.rowCount() < MIN_ROWS || level == 0) {
      return List.of();
    }
    Table table = pass.table();
    List<Trait> traits =
        table.schema().fields().stream()
            .flatMap(Schema::withMembers)
            .flatMap(this::traitsOf)
            .toList();
    List<String> partitions = table.partitionNames(pass.where());
    Periods periods = Periods.of(table, partitions, traits);
    List<Candidate> candidates =
        Stream.of(
                new Candidates(table.toString(), traits, table.partitionKeys(), partitions.size())
                    .all().stream(),
                level < 4 ? Stream.<Candidate>empty() : traits.stream().flatMap(this::foreignKeys),
                dailySize(traits, periods, partitions).stream())
            .flatMap(Function.identity())
            .filter(candidate -> candidate.level() <= level)
            .toList();
    AtomicReference<Evidence> evidence = new AtomicReference<>();
    List<CheckResult> results = tryOut(candidates, Evidence.maker(periods, traits), evidence::set);

    Map<String, Check> kept = new LinkedHashMap<>();
    Learned learned =
        new Learned(
            table.toString(),
            requireNonNull(evidence.get()),
            periods,
            table.partitionKeys(),
            settings.start());
    for (Trait trait : traits) {
      learned.of(trait).stream()
          .filter(candidate -> candidate.level() <= level)
          .forEach(candidate ->
              kept.put(
                  candidate.rivals(),
                  explained(candidate, "in all " + Wording.count(trait.values(), "value"))));
    }
    for (int i = 0; i < candidates.size(); i++) {
      Candidate candidate = candidates.get(i);
      boolean isListed =
          candidate.check().rule().equals("matchesPattern")
              && kept.containsKey(
                  Check.of("expectedValues", table.toString(), candidate.check().fields().get(0))
                      .id());
      if (!isListed) {
        borneOut(candidate, results.get(i), partitions.size())
            .ifPresent(check -> kept.putIfAbsent(candidate.rivals(), check));
      }
    }
    List<String> order = traits.stream().map(Trait::name).toList();
    // A scan would take a value with double braces for a variable.
    return kept.values().stream()
        .filter(check -> !check.properties().toString().contains("{{"))
        .sorted(
            Comparator.comparingInt((Check check) -> order.indexOf(check.fields().get(0)))
                .thenComparing(Check::id))
        .toList();
  }

  /** None if the field was not profiled. */
  private Stream<Trait> traitsOf(Field field) {
    return profile.fields().stream()
        .filter(each -> each.name().equals(field.name()) && !Globs.isOne(field.name()))
        .map(each -> new Trait(field, each, profile.rowCount()));
  }

  private static RuleType gathering(States.Maker<Evidence> empty, Consumer<Evidence> gathered) {
    return RuleType.of(
            EVIDENCE,
            "",
            check ->
                Claim.whole(
                    empty.get().fields(),
                    empty,
                    evidence -> {
                      gathered.accept(evidence);
                      return Judgement.of(true, "");
                    }))
        .madeBy(() -> gathering(empty, neverJudged -> {}));
  }

  /** Scans for the candidates, and gathers the evidence in the same pass. */
  private List<CheckResult> tryOut(
      List<Candidate> candidates, States.Maker<Evidence> empty, Consumer<Evidence> gathered) {
    RuleType gather = gathering(empty, gathered);
    // With no coverage to meet, nothing fails, and so no row is fetched to be shown.
    List<Check> checks = new ArrayList<>();
    candidates.forEach(candidate ->
        checks.add(
            (candidate.check().rule().equals("timeDistributionSize")
                    ? candidate.check()
                    : candidate.check().withCoverage(0))
                .withId("" + checks.size())));
    checks.add(Check.of(EVIDENCE, pass.table().toString()));
    ScanSettings own =
        settings.withRules(
            new Rules(Stream.concat(BuiltInRules.ALL.stream(), Stream.of(gather)).toList()));
    List<CheckResult> results =
        new TableScanner(pass.table().database(), pass.table().name(), checks, own, null)
            .scan(pass)
            .result()
            .tables()
            .get(0)
            .checks();
    Optional.ofNullable(results.get(candidates.size()).problem())
        .ifPresent(problem -> {
          throw new PropolisException(problem, null);
        });
    return results;
  }

  private Optional<Check> borneOut(Candidate candidate, CheckResult result, int partitions) {
    double failing = (double) result.failedCount() / (double) result.assertedCount();
    if (result.status() != CheckResult.Status.PASSED
        || (failing > 0 && !(level == 5 && candidate.mayFall() && failing <= MOST_FAILING))) {
      return Optional.empty();
    }
    if (failing == 0) {
      return Optional.of(
          explained(candidate, "in all " + Wording.count(result.assertedCount(), "row")));
    }
    // Twice the share so far, and room for chance in a scan of a single partition.
    double rows = (double) result.assertedCount() / Math.max(1, partitions);
    double coverage =
        Math.floor(1000 * (1 - 2 * failing - 4 * Math.sqrt(failing / rows) - 3 / rows)) / 1000;
    return Optional.of(coverage)
        .filter(share -> share > 0.5)
        .map(share ->
            explained(
                    candidate,
                    "in all but "
                        + result.failedCount()
                        + " of "
                        + Wording.count(result.assertedCount(), "row"))
                .withCoverage(share));
  }

  private static Check explained(Candidate candidate, String ground) {
    return candidate
        .check()
        .withDescription(candidate.check().description().orElseThrow() + " " + ground + ".");
  }

  /**
   * {@code customer_id} may refer to the same column, or to {@code id}, of a table named for
   * customers.
   */
  private Stream<Candidate> foreignKeys(Trait trait) {
    Matcher name = FOREIGN_KEY.matcher(trait.name());
    if (!name.matches() || !trait.type().isScalar() || trait.distinct() < 2) {
      return Stream.empty();
    }
    Pattern named =
        Pattern.compile(
            "(dim_|d_)?"
                + Pattern.quote(name.group(1).replaceFirst("y$", ""))
                + "(y|s|es|ies|ys)?");
    return otherTables.get().stream()
        .filter(other -> named.matcher(other).matches() && !other.equals(pass.table().name()))
        .flatMap(other ->
            Stream.of(trait.name(), name.group(2))
                .map(column ->
                    Candidate.of(
                        4,
                        Check.existsIn(pass.table().toString(), trait.name(), other, column),
                        "It occurs in " + other + "." + column)));
  }

  /** Only for days that are partitions, since any other day may be read half written. */
  private Optional<Candidate> dailySize(
      List<Trait> traits, Periods periods, List<String> partitions) {
    return traits.stream()
        .filter(trait ->
            periods.axis().equals(List.of(trait.field()))
                && trait.type().equals(HiveType.DATE)
                && pass.table().partitionKeys().contains(trait.field())
                && trait.distinct() >= 14
                && !partitions.isEmpty())
        .findFirst()
        .map(day -> {
          long mean = day.values() / day.distinct();
          return Candidate.of(
              3,
              Check.of("timeDistributionSize", pass.table().toString(), day.name())
                  .property("interval_name", "Daily")
                  .property("min_size", Math.max(1, mean / 10))
                  .property("max_size", 10 * mean),
              "No day is missing, or is ten times off the mean size,");
        });
  }
}
