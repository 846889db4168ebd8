package dev.varve.project;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import com.google.common.io.Resources;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String TYPES = "type function display error name timetravel";
  private static final String FORMATS = "file";
  private static final String EXECUTOR = "operator expression order execution";
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("dev.varve");

  @Test
  void theEngineKnowsOnlyJavaAndCollectionLibraries() {
    classes()
        .that()
        .resideInAPackage("dev.varve.engine..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.varve.engine..", "java..", "com.google..", "org.pcollections..", "org.jspecify..")
        .check(CODE);
    noClasses()
        .that()
        .resideInAPackage("dev.varve.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.sql..")
        .check(CODE);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.varve.(**)").should().beFreeOfCycles().check(CODE);
  }

  @Test
  void valuesFormatsAndOperatorsKnowNoCalcite() {
    noClasses()
        .that()
        .resideInAnyPackage(sql(TYPES, FORMATS, EXECUTOR))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.calcite..")
        .check(CODE);
  }

  @Test
  void modulesDependInOneDirection() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("engine")
        .definedBy("dev.varve.engine..")
        .layer("types")
        .definedBy(sql(TYPES))
        .layer("parser")
        .definedBy(sql("parser syntax"))
        .layer("formats")
        .definedBy(sql(FORMATS))
        .layer("executor")
        .definedBy(sql(EXECUTOR))
        .layer("planner")
        .definedBy(sql("logical binder optimizer physical"))
        .layer("database")
        .definedBy(
            sql("catalog session statement scripting javascript snapshot scheduler dynamic api"))
        .layer("calcite-adapter")
        .definedBy("dev.varve.calcite..")
        .layer("jdbc")
        .definedBy("dev.varve.jdbc..")
        .layer("server")
        .definedBy("dev.varve.server..")
        .layer("testkit")
        .definedBy("dev.varve.testkit..")
        .layer("cli")
        .definedBy("dev.varve.cli..")
        .whereLayer("types")
        .mayOnlyAccessLayers("engine")
        .whereLayer("parser")
        .mayOnlyAccessLayers("types")
        .whereLayer("formats")
        .mayOnlyAccessLayers("types", "engine")
        .whereLayer("executor")
        .mayOnlyAccessLayers("types", "engine")
        .whereLayer("planner")
        .mayOnlyBeAccessedByLayers("database")
        .whereLayer("executor")
        .mayOnlyBeAccessedByLayers("planner", "database")
        .whereLayer("calcite-adapter")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("jdbc")
        .mayOnlyBeAccessedByLayers("testkit")
        .whereLayer("server")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("testkit")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(CODE);
  }

  @Test
  void clientsReachTheDatabaseOnlyThroughItsApi() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.varve.jdbc..",
            "dev.varve.server..",
            "dev.varve.calcite..",
            "dev.varve.testkit..",
            "dev.varve.cli..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.varve.sql..", "dev.varve.engine.internal..")
                .and(resideOutsideOfPackages(sql("api", TYPES, FORMATS)))
                .and(resideOutsideOfPackages("dev.varve.engine.internal.column")))
        .check(CODE);
  }

  @Test
  void planningStagesUseOnlyEarlierOnesAndOnlyTheLastMakesOperators() {
    Map.of(
            "logical", "binder optimizer physical operator",
            "binder", "optimizer physical operator",
            "optimizer", "binder physical operator")
        .forEach(
            (stage, forbidden) ->
                noClasses()
                    .that()
                    .resideInAnyPackage(sql(stage))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(sql(forbidden))
                    .check(CODE));
  }

  @Test
  void noInternalClassSharesItsName() {
    Map<String, List<JavaClass>> byName =
        CODE.stream()
            .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
            .collect(groupingBy(JavaClass::getSimpleName));

    assertThat(byName.values())
        .filteredOn(same -> same.stream().anyMatch(type -> type.getName().contains(".internal.")))
        .filteredOn(same -> same.size() > 1)
        .isEmpty();
  }

  @Test
  void anInternalTypeIsPublicOnlyIfAnotherPackageUsesIt() throws IOException {
    Set<String> used = usedByOtherPackages();
    Set<String> generated =
        Set.of("GrammarConstants", "ParseException", "Token", "TokenManager", "TokenMgrError");
    Set<String> usedByTests = Set.of("Instances", "Lambdas", "SnapshotNames", "WindowBinder");

    assertThat(CODE)
        .filteredOn(type -> type.isTopLevelClass() && type.getName().contains(".internal."))
        .filteredOn(type -> isExposed(type.reflect()) && !used.contains(type.getName()))
        .extracting(JavaClass::getSimpleName)
        .as("types that should be package-private")
        .isSubsetOf(Sets.union(generated, usedByTests));
  }

  @Test
  void commandsReachLocksAndTheCommitOnlyThroughTheirContext() {
    noClasses()
        .that()
        .resideInAnyPackage(sql("statement scripting snapshot scheduler dynamic"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..session.transaction..")
        .check(CODE);
  }

  @Test
  void onlyTheSchedulerAndItsJobsReachTheInstance() {
    noClasses()
        .that()
        .resideInAnyPackage(sql("statement scripting snapshot"))
        .should()
        .dependOnClassesThat()
        .haveSimpleName("Instance")
        .check(CODE);
  }

  @Test
  void statementsReachTheirSessionOnlyThroughItsInterfaces() {
    noClasses()
        .that()
        .resideInAnyPackage(sql("statement snapshot"))
        .should()
        .dependOnClassesThat()
        .haveSimpleName("Session")
        .check(CODE);
  }

  @Test
  void nothingRunsOnH2() {
    noClasses().should().dependOnClassesThat().resideInAPackage("org.h2..").check(CODE);
  }

  @Test
  void publicSignaturesNameNoInternalTypeAndOutsideTheAdapterNoCalciteType() {
    List<Class<?>> api =
        CODE.stream()
            .filter(type -> !type.getPackageName().contains(".internal"))
            .<Class<?>>map(JavaClass::reflect)
            .filter(ArchitectureTest::isExposed)
            .toList();

    assertThat(api).hasSizeGreaterThan(20);
    for (Class<?> type : api) {
      boolean isAdapter = type.getPackageName().equals("dev.varve.calcite");
      assertThat(signatures(type))
          .as(type.getName())
          .noneMatch(signature -> signature.contains(".internal."))
          .noneMatch(signature -> !isAdapter && signature.contains("org.apache.calcite."));
    }
  }

  /** Patterns for packages of the SQL modules, whose names are separated by spaces. */
  private static String[] sql(String... names) {
    return Arrays.stream(String.join(" ", names).split(" ", -1))
        .map(name -> "dev.varve.sql.internal." + name + "..")
        .toArray(String[]::new);
  }

  /**
   * Read from the class files, since ArchUnit sees neither a lambda's type nor a constant's owner.
   */
  private static Set<String> usedByOtherPackages() throws IOException {
    Pattern topLevelName = Pattern.compile("(dev/varve[a-z0-9/]*)/[A-Z]\\w*");
    Set<String> used = new HashSet<>();
    for (JavaClass type : CODE) {
      byte[] bytes = Resources.toByteArray(type.getSource().orElseThrow().getUri().toURL());
      topLevelName
          .matcher(new String(bytes, StandardCharsets.ISO_8859_1))
          .results()
          .filter(name -> !name.group(1).replace('/', '.').equals(type.getPackageName()))
          .forEach(name -> used.add(name.group().replace('/', '.')));
    }
    return used;
  }

  private static boolean isExposed(Class<?> type) {
    return isExposed(type.getModifiers())
        && (type.getEnclosingClass() == null || isExposed(type.getEnclosingClass()));
  }

  private static boolean isExposed(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static List<String> signatures(Class<?> type) {
    return Stream.of(
            Stream.concat(
                    Stream.ofNullable(type.getGenericSuperclass()),
                    Arrays.stream(type.getGenericInterfaces()))
                .map(Type::getTypeName),
            Stream.<Executable>concat(
                    Arrays.stream(type.getDeclaredMethods()),
                    Arrays.stream(type.getDeclaredConstructors()))
                .filter(member -> isExposed(member.getModifiers()))
                .map(Executable::toGenericString),
            Arrays.stream(type.getDeclaredFields())
                .filter(field -> isExposed(field.getModifiers()))
                .map(Field::toGenericString))
        .flatMap(signatures -> signatures)
        .toList();
  }
}
