package dev.propolis;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String BASE = "dev.propolis";
  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("testkit"))
          .withImportOption(location -> !location.contains("dev/propolis/shaded/"))
          .importPackages(BASE);

  /** Each package may use those beside it, and whatever they may use. Nothing uses the root. */
  private static final String LAYERS =
      """
      type:
      batch: type
      storage:
      storage.hadoop: storage
      storage.hadoop.isolated: storage.hadoop
      kerberos:
      convert: batch
      format: convert storage
      format.parquet: format
      format.orc: format
      error:
      internal.support: error
      result: internal.support type
      internal.yaml: error
      check: internal.support internal.yaml result
      internal.checkfile: check
      spi: result check batch
      internal.expr.function: convert internal.support
      internal.expr: format result internal.expr.function
      internal.catalog: type storage internal.support
      internal.thrift: internal.catalog
      internal.source: internal.catalog internal.expr format.parquet format.orc storage.hadoop
      internal.hs2: internal.source internal.thrift
      internal.privacy: internal.source
      internal.exec: spi internal.privacy
      internal.cluster: internal.exec
      internal.write: internal.exec
      store: error
      internal.incremental: internal.exec store
      internal.profile: internal.incremental
      internal.scan: internal.incremental
      internal.rules: internal.scan internal.profile
      internal.infer: internal.rules
      """;

  private static final String[] PUBLIC =
      Stream.of("", ".type", ".batch", ".error", ".result", ".check", ".spi", ".store", ".kerberos")
          .map(name -> BASE + name)
          .toArray(String[]::new);

  @Test
  void packagesUseOnlyWhatLiesBelowThem() {
    Map<String, Set<String>> allowed = new HashMap<>();
    for (String line : LAYERS.lines().toList()) {
      List<String> names =
          Pattern.compile(":? |:").splitAsStream(line).map(name -> BASE + "." + name).toList();
      Set<String> reachable = new HashSet<>(Set.of(names.get(0)));
      names.stream().skip(1).forEach(name -> reachable.addAll(allowed.get(name)));
      allowed.put(names.get(0), reachable);
    }

    assertThat(LIBRARY.stream().map(JavaClass::getPackageName).filter(name -> !name.equals(BASE)))
        .hasSameElementsAs(allowed.keySet());
    allowed.forEach((name, reachable) ->
        noClasses()
            .that()
            .resideInAPackage(name)
            .should()
            .dependOnClassesThat(
                resideInAnyPackage(BASE + "..")
                    .and(resideInAnyPackage(BASE + ".shaded..").negate())
                    .and(resideInAnyPackage(reachable.toArray(String[]::new)).negate()))
            .check(LIBRARY));
  }

  @Test
  void publicSignaturesHoldOnlyPublicAndJdkTypes() {
    assertThat(
            LIBRARY.stream()
                .filter(resideInAnyPackage(PUBLIC))
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream()))
        .isNotEmpty()
        .allMatch(type ->
            type.isPrimitive()
                || type.getPackageName().matches("javax?\\..*")
                || resideInAnyPackage(PUBLIC).test(type));
  }

  @Test
  void libraryLeavesTheHostsJvmAlone() {
    noClasses()
        .should()
        .callMethod(System.class, "setProperty", String.class, String.class)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "addShutdownHook", Thread.class)
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(LIBRARY);
  }
}
