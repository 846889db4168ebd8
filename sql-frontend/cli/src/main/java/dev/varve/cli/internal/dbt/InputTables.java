package dev.varve.cli.internal.dbt;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the SQL that creates a model's schemas, sources and seeds. */
final class InputTables {
  private final Dbt dbt;
  private final Path folder;
  private final List<DbtNode> lineage;
  private final ScratchDatabase scratch = ScratchDatabase.open(null);
  private final List<SqlScript.Part> parts = new ArrayList<>();
  private final Set<QualifiedName> fixed = new HashSet<>();
  private final Set<String> keyed = new HashSet<>();

  /**
   * @param init the user's own SQL, which may create sources
   * @param changing the tables that changes arrive in; empty if that was not said
   */
  InputTables(Dbt dbt, Path folder, DbtNode model, SqlScript init, List<String> changing) {
    this.dbt = dbt;
    this.folder = folder;
    this.lineage = dbt.manifest().lineageOf(model);
    // The user's SQL may create the sources of other models too.
    createSchemas(init.parts().isEmpty() ? List.of() : dbt.manifest().sources());
    add(init);
    createSources();
    createSeeds(changing);
    addConstraints();
  }

  SqlScript script() {
    return new SqlScript(parts);
  }

  Recorder recorder() {
    return new Recorder(dbt, scratch.session().database(), fixed);
  }

  /** The sources, and the seeds that stand for sources. */
  List<DbtNode> changing() {
    return lineage.stream().filter(one -> one.isInput() && !fixed.contains(tableOf(one))).toList();
  }

  boolean hasColumn(DbtNode input, String column) {
    return contents(input).flatMap(table -> table.find(column)).isPresent();
  }

  /** Says that a table holds one row for each key, unless it has a key already. */
  void declareKey(String table, List<String> columns) {
    keyed.add(table);
    addIfItRuns("ALTER TABLE %s ADD PRIMARY KEY (%s)".formatted(table, String.join(", ", columns)));
  }

  /** Whether each table that changes holds one row for each key. */
  boolean hasKeys() {
    return changing().stream().allMatch(input -> keyed.contains(tableOf(input).toString()));
  }

  private void createSchemas(List<DbtNode> others) {
    Set<String> statements = new LinkedHashSet<>();
    for (DbtNode node : Iterables.concat(lineage, others)) {
      node.relation()
          .map(QualifiedName::parts)
          .ifPresent(
              name -> {
                statements.add("CREATE DATABASE IF NOT EXISTS " + QualifiedName.of(name.get(0)));
                statements.add(
                    "CREATE SCHEMA IF NOT EXISTS " + new QualifiedName(name.subList(0, 2)));
              });
    }
    statements.add("USE SCHEMA " + Database.DEFAULT_SCHEMA);
    add(SqlScript.generated(List.copyOf(statements)));
  }

  private void createSources() {
    JsonNode catalog = catalog().path("sources");
    List<String> missing = new ArrayList<>();
    for (DbtNode source : lineage) {
      if (!source.is("source") || contents(source).isPresent()) {
        continue;
      }
      String name = source.json().path("source_name").asText() + "." + source.name();
      Map<String, @Nullable String> types = columnTypes(source, catalog.path(source.id()));
      Set<String> untyped = Maps.filterValues(types, Objects::isNull).keySet();
      if (types.isEmpty() || !untyped.isEmpty()) {
        missing.add(types.isEmpty() ? name : name + " (" + String.join(", ", untyped) + ")");
      } else {
        String sql =
            "CREATE TABLE %s (%s)"
                .formatted(
                    shortName(source), Joiner.on(", ").withKeyValueSeparator(' ').join(types));
        add(
            new SqlScript(
                List.of(SqlScript.Part.compiled(sql, folder.resolve(source.file()).toString()))));
      }
    }
    if (!missing.isEmpty()) {
      throw new InvalidInput(
          ("The types of some sources' columns are unknown: %s. Give each column a data_type, or"
                  + " run dbt docs generate for a target/catalog.json, or create the tables with --init FILE.sql.")
              .formatted(String.join(", ", missing)));
    }
  }

  /** The catalog has every column, so it outranks the manifest. */
  private static Map<String, @Nullable String> columnTypes(DbtNode source, JsonNode catalogued) {
    Map<String, @Nullable String> types = new LinkedHashMap<>();
    for (JsonNode column : catalogued.path("columns")) {
      String name = column.path("name").asText();
      // The catalog has no scales.
      String declared =
          Streams.stream(source.json().path("columns"))
              .filter(one -> one.path("name").asText().equalsIgnoreCase(name))
              .flatMap(one -> Stream.ofNullable(one.path("data_type").textValue()))
              .findFirst()
              .orElse(column.path("type").asText());
      types.put(QualifiedName.quoteIfNeeded(name), declared);
    }
    if (types.isEmpty()) {
      for (JsonNode column : source.json().path("columns")) {
        String name = column.path("name").asText();
        types.put(
            column.path("quote").asBoolean() ? QualifiedName.quoteIfNeeded(name) : name,
            column.path("data_type").textValue());
      }
    }
    return types;
  }

  private JsonNode catalog() {
    Path file = folder.resolve("target/catalog.json");
    try {
      return Files.exists(file)
          ? new ObjectMapper().readTree(file.toFile())
          : MissingNode.getInstance();
    } catch (IOException e) {
      throw new InvalidInput("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /**
   * A seed keeps its rows, unless it stands for a source. In a model without sources, the seeds
   * with a column of times do, or else all.
   */
  private void createSeeds(List<String> named) {
    List<DbtNode> seeds = lineage.stream().filter(node -> node.is("seed")).toList();
    if (seeds.isEmpty()) {
      return;
    }
    Take take = recorder().seeds(seeds);
    seeds.forEach(seed -> add(statements(take, seed, Outline.Action.CREATE_TABLE)));
    Predicate<DbtNode> changes;
    if (!named.isEmpty()) {
      changes =
          seed ->
              named.stream()
                  .anyMatch(one -> tableOf(seed).endsWith(SqlText.parseName(one).parts()));
    } else if (lineage.stream().anyMatch(node -> node.is("source"))) {
      changes = seed -> false;
    } else {
      changes = seeds.stream().anyMatch(this::hasTimes) ? this::hasTimes : seed -> true;
    }
    for (DbtNode seed : seeds.stream().filter(changes.negate()).toList()) {
      add(statements(take, seed, Outline.Action.INSERT));
      fixed.add(tableOf(seed));
    }
  }

  private static SqlScript statements(Take take, DbtNode seed, Outline.Action action) {
    return SqlScript.generated(
        take.sent().get(seed.id()).stream()
            .map(Take.Sent::sql)
            .filter(sql -> Outline.of(sql).action() == action)
            .filter(sql -> Outline.of(sql).subjects().contains(tableOf(seed)))
            .toList());
  }

  private boolean hasTimes(DbtNode seed) {
    return contents(seed).orElseThrow().columns().stream().anyMatch(one -> one.kind().isInstant());
  }

  /** The simplest tests of a source become constraints, which the generated values keep to. */
  private void addConstraints() {
    for (DbtNode input : changing()) {
      String table = tableOf(input).toString();
      for (DbtNode test : dbt.manifest().testsWithin(List.of(input))) {
        test.columnTestedAs("not_null")
            .ifPresent(
                column ->
                    addIfItRuns("ALTER TABLE %s ALTER %s SET NOT NULL".formatted(table, column)));
        test.columnTestedAs("unique").ifPresent(column -> declareKey(table, List.of(column)));
        String values =
            DbtNode.texts(test.json().at("/test_metadata/kwargs/values")).stream()
                .map(Kind.TEXT::literal)
                .collect(joining(", "));
        test.columnTestedAs("accepted_values")
            .ifPresent(
                column ->
                    addIfItRuns(
                        "ALTER TABLE %s ADD CHECK (%s IN (%s))".formatted(table, column, values)));
      }
    }
  }

  /** A test may be of an expression. It still rules out the feeds that break it. */
  private void addIfItRuns(String sql) {
    SqlScript.Part part = SqlScript.Part.generated(sql);
    try {
      part.run(scratch.connection());
      parts.add(part);
    } catch (SQLException e) {
      // No constraint can say this.
    }
  }

  private void add(SqlScript script) {
    scratch.prepare(script);
    parts.addAll(script.parts());
  }

  private Optional<ResultTable> contents(DbtNode input) {
    try {
      return Optional.of(TableName.inVarve(tableOf(input).toString()).read(scratch.connection()));
    } catch (SQLException e) {
      return Optional.empty();
    }
  }

  private static QualifiedName tableOf(DbtNode input) {
    return input.relation().orElseThrow();
  }

  /** Reports call a table what its CREATE statement calls it. */
  private QualifiedName shortName(DbtNode source) {
    List<String> name = tableOf(source).parts();
    boolean isAtHome = name.get(0).equals(scratch.session().context().database());
    return new QualifiedName(name.subList(isAtHome ? 1 : 0, 3));
  }
}
