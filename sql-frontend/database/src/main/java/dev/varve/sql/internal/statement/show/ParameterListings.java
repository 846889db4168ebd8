package dev.varve.sql.internal.statement.show;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Retention;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** SHOW PARAMETERS: the session's, or the retention of a database, a schema or a table. */
final class ParameterListings {
  /** A parameter, and the kind of thing that set it: empty if nothing did. */
  private record Parameter(String key, String value, @Nullable String byDefault, String level) {}

  /** What one object sets itself. */
  private record Level(ObjectKind kind, Retention own) {}

  private ParameterListings() {}

  static Output parameters(Inspection.Show show, StatementContext context) {
    Inspection.Scope scope = show.scope();
    ObjectName name = scope == null ? null : scope.name();
    List<Parameter> all =
        switch (scope == null ? "SESSION" : String.valueOf(scope.kind())) {
          case "SESSION" -> ofSession(context.settings());
          case "DATABASE" -> ofContainer(ObjectKind.DATABASE, name, context);
          case "SCHEMA" -> ofContainer(ObjectKind.SCHEMA, name, context);
          case "TABLE" -> ofTable(name, show, context);
          default ->
              throw NOT_SUPPORTED
                  .error(
                      "SHOW PARAMETERS is supported IN SESSION, DATABASE, SCHEMA and TABLE only.")
                  .at(show.position());
        };
    return new ListingColumns<Parameter>()
        .text("key", Parameter::key)
        .text("value", one -> shown(one.value()))
        .text("default", one -> shown(one.byDefault()))
        .text("level", Parameter::level)
        .of(new Selection(show, context).<Parameter>of(all, one -> QualifiedName.of(one.key())));
  }

  private static List<Parameter> ofSession(Settings settings) {
    Map<String, String> defaults = Settings.defaults();
    Map<String, String> given = settings.given();
    Map<String, String> values = new HashMap<>(defaults);
    values.putAll(given);
    List<Parameter> all = new ArrayList<>();
    values.forEach(
        (key, value) ->
            all.add(
                new Parameter(
                    key, value, defaults.get(key), given.containsKey(key) ? "SESSION" : "")));
    return all;
  }

  private static List<Parameter> ofContainer(
      ObjectKind kind, @Nullable ObjectName name, StatementContext context) {
    Names names = context.names();
    Catalog catalog = context.catalog();
    Container container =
        name != null
            ? names.container(kind, name)
            : catalog.requireContainer(
                kind == ObjectKind.SCHEMA
                    ? names.currentSchema().qualified()
                    : QualifiedName.of(names.currentDatabase()));
    return retention(catalog.retention(container), levels(container, catalog));
  }

  private static List<Parameter> ofTable(
      @Nullable ObjectName name, Inspection.Show show, StatementContext context) {
    if (name == null) {
      throw INVALID_QUERY.error("SHOW PARAMETERS IN TABLE needs a name.").at(show.position());
    }
    Catalog catalog = context.catalog();
    SchemaObject<TableDefinition> table = context.names().table(name);
    List<Level> levels = new ArrayList<>();
    levels.add(new Level(ObjectKind.TABLE, table.definition().retention()));
    levels.addAll(levels(catalog.requireContainer(table.schema().qualified()), catalog));
    return retention(catalog.retention(table), levels);
  }

  /** A container and then its database, which may be the same. */
  private static List<Level> levels(Container container, Catalog catalog) {
    Container database = catalog.requireContainer(QualifiedName.of(container.database()));
    return List.of(
        new Level(container.kind(), container.retention()),
        new Level(ObjectKind.DATABASE, database.retention()));
  }

  private static List<Parameter> retention(Retention effective, List<Level> levels) {
    return List.of(
        new Parameter(
            "DATA_RETENTION_TIME_IN_DAYS",
            days(effective.forTimeTravel()),
            days(Retention.INHERITED.forTimeTravel()),
            nearest(levels, Retention::days)),
        new Parameter(
            "MAX_DATA_EXTENSION_TIME_IN_DAYS",
            days(effective.extension()),
            days(Retention.INHERITED.extension()),
            nearest(levels, Retention::extensionDays)));
  }

  private static String nearest(List<Level> levels, Function<Retention, @Nullable Integer> set) {
    return levels.stream()
        .filter(level -> set.apply(level.own()) != null)
        .map(level -> level.kind().sql())
        .findFirst()
        .orElse("");
  }

  private static String days(Duration duration) {
    return Long.toString(duration.toDays());
  }

  private static @Nullable String shown(@Nullable String value) {
    return "TRUE".equals(value) ? "true" : "FALSE".equals(value) ? "false" : value;
  }
}
