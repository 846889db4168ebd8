package dev.varve.sql.internal.scripting;

import dev.varve.sql.internal.catalog.OverloadResolution;
import dev.varve.sql.internal.catalog.RoutineOverloads;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StoredRoutine;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.RoutineDeclaration;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** SHOW, DESCRIBE and GET_DDL of procedures and functions. */
final class RoutineListings {
  private RoutineListings() {}

  static Output show(ObjectKind kind, List<SchemaObject<?>> objects) {
    ListingColumns<SchemaObject<StoredRoutine>> columns =
        new ListingColumns<SchemaObject<StoredRoutine>>()
            .time("created_on", one -> one.definition().created())
            .text("name", one -> one.name().last())
            .text("schema_name", one -> one.schema().schema())
            .text("is_builtin", one -> "N")
            .text("is_aggregate", one -> "N")
            .text("is_ansi", one -> "N")
            .number("min_num_arguments", one -> one.definition().required())
            .number("max_num_arguments", one -> one.definition().parameters().size())
            .text("arguments", RoutineListings::heading)
            .text("description", one -> one.definition().comment())
            .text("catalog_name", one -> one.schema().database())
            .text("is_table_function", one -> one.definition().returnsTable() ? "Y" : "N")
            .text("valid_for_clustering", one -> "N")
            .text("is_secure", one -> "N")
            .text("secrets", one -> null)
            .text("external_access_integrations", one -> null);
    if (kind == ObjectKind.FUNCTION) {
      columns
          .text("is_external_function", one -> "N")
          .text("language", one -> language(one.definition()));
    }
    return columns.of(objects.stream().flatMap(one -> RoutineOverloads.of(one).stream()).toList());
  }

  static Output describe(Scripting.DescribeRoutine describe, StatementContext context) {
    Map<String, String> properties = new LinkedHashMap<>();
    RoutineDefinitions.find(describe.routine(), context)
        .ifPresent(found -> addProperties(found.definition(), properties));
    return new ListingColumns<String>()
        .text("property", name -> name)
        .text("value", properties::get)
        .of(properties.keySet());
  }

  /** The statements that create each of the routines again. */
  static String recreate(
      SchemaObject<RoutineOverloads> object, String name, StatementContext context) {
    return object.definition().routines().stream()
        .map(routine -> recreate(routine, name))
        .collect(Collectors.joining(";\n\n"));
  }

  private static String recreate(StoredRoutine routine, String name) {
    RoutineDeclaration declared = routine.declaration();
    List<String> parameters = new ArrayList<>();
    for (Field parameter : routine.parameters()) {
      Fragment fallback = declared.arguments().get(parameters.size()).written();
      parameters.add(
          declaration(parameter) + (fallback == null ? "" : " DEFAULT " + fallback.text()));
    }
    StringJoiner lines = new StringJoiner("\n");
    lines.add(
        "CREATE OR REPLACE "
            + routine.kind()
            + " "
            + name
            + "("
            + String.join(", ", parameters)
            + ")");
    lines.add(
        "RETURNS "
            + (declared.returns() instanceof RoutineDeclaration.Scalar scalar
                ? routine.results().get(0).type() + (scalar.notNull() ? " NOT NULL" : "")
                : routine.results().stream()
                    .map(RoutineListings::declaration)
                    .collect(Collectors.joining(", ", "TABLE (", ")"))));
    lines.add("LANGUAGE " + language(routine));
    if (declared.strict()) {
      lines.add("STRICT");
    }
    if (declared.immutable()) {
      lines.add("IMMUTABLE");
    }
    if (routine.comment() != null) {
      lines.add("COMMENT=" + DdlText.quote(routine.comment()));
    }
    if (routine.kind() == ObjectKind.PROCEDURE) {
      lines.add("EXECUTE AS " + (routine.asCaller() ? "CALLER" : "OWNER"));
    }
    return lines.add("AS " + DdlText.quote(declared.text())).toString();
  }

  private static String declaration(Field field) {
    return QualifiedName.quoteIfNeeded(field.name()) + " " + field.type();
  }

  private static void addProperties(StoredRoutine routine, Map<String, String> properties) {
    RoutineDeclaration declared = routine.declaration();
    properties.put("signature", fields(routine.parameters()));
    properties.put("returns", result(routine, SqlType::toString));
    properties.put("language", language(routine));
    properties.put(
        "null handling", declared.strict() ? "RETURNS NULL ON NULL INPUT" : "CALLED ON NULL INPUT");
    properties.put("volatility", declared.immutable() ? "IMMUTABLE" : "VOLATILE");
    if (routine.kind() == ObjectKind.PROCEDURE) {
      properties.put("execute as", routine.asCaller() ? "CALLER" : "OWNER");
    }
    properties.put("body", declared.text());
  }

  private static String heading(SchemaObject<StoredRoutine> routine) {
    return routine.name().last()
        + OverloadResolution.describe(routine.definition().signature())
        + " RETURN "
        + result(routine.definition(), type -> type.kind().name());
  }

  private static String result(StoredRoutine routine, Function<SqlType, String> scalar) {
    return routine.returnsTable()
        ? "TABLE " + fields(routine.results())
        : scalar.apply(routine.results().get(0).type());
  }

  private static String fields(List<Field> fields) {
    return fields.stream()
        .map(field -> field.name() + " " + field.type().kind())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String language(StoredRoutine routine) {
    return routine.isInJavaScript() ? "JAVASCRIPT" : "SQL";
  }
}
