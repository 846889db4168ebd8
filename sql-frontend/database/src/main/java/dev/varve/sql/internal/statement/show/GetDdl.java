package dev.varve.sql.internal.statement.show;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.PolicyUse;
import dev.varve.sql.internal.catalog.RoutineOverloads;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** GET_DDL: the statements that create an object again, or a container and all that is in it. */
final class GetDdl {
  private final StatementContext context;
  private final boolean qualified;

  private GetDdl(StatementContext context, boolean qualified) {
    this.context = context;
    this.qualified = qualified;
  }

  static Output call(List<Value> positional, Map<String, Value> named, StatementContext context) {
    if (!named.isEmpty()
        || positional.size() != 3
        || !(positional.get(0).value() instanceof String type)) {
      throw INVALID_ARGUMENT.error(
          "GET_DDL is a scalar function: SELECT GET_DDL('TABLE', 'name').");
    }
    GetDdl writer = new GetDdl(context, Boolean.TRUE.equals(positional.get(2).value()));
    return Output.status(
        writer.write(Ascii.toUpperCase(type).replace(' ', '_'), positional.get(1)));
  }

  private String write(String type, Value text) {
    if (type.equals("POLICY")) {
      QualifiedName name = context.names().complete(ObjectKind.MASKING_POLICY, Names.parse(text));
      return object(
          context
              .names()
              .lookUp(ObjectKind.MASKING_POLICY, name)
              .orElseGet(() -> context.names().require(ObjectKind.ROW_ACCESS_POLICY, name)));
    }
    ObjectKind kind = Enums.getIfPresent(ObjectKind.class, type).orNull();
    if (kind == null || !(Kinds.isContainer(kind) || recreations().containsKey(kind))) {
      throw NOT_SUPPORTED.error(
          "GET_DDL of the type %s is not supported.", CodePoints.quoted(type));
    }
    if (kind == ObjectKind.PROCEDURE || kind == ObjectKind.FUNCTION) {
      return routine(kind, text);
    }
    Names names = context.names();
    QualifiedName name = Names.parse(text);
    if (Kinds.isContainer(kind)) {
      return container(context.catalog().requireContainer(names.complete(kind, name)));
    }
    // TABLE and VIEW stand for each other.
    return object(
        kind == ObjectKind.TABLE || kind == ObjectKind.VIEW
            ? names.relation(name)
            : names.require(kind, name));
  }

  /** The name is followed by the types of the arguments, as in DESCRIBE. */
  private String routine(ObjectKind kind, Value text) {
    Scripting.Overload wanted;
    try {
      wanted =
          Parser.parse("DESCRIBE " + kind + " " + text.value())
                  instanceof Scripting.DescribeRoutine describe
              ? describe.routine()
              : null;
    } catch (SqlError e) {
      wanted = null;
    }
    if (wanted == null) {
      throw INVALID_ARGUMENT.error(
          "GET_DDL needs the types of the arguments, as in 'name(VARCHAR, INT)', not %s.", text);
    }
    List<SqlType.Kind> signature =
        wanted.types().stream()
            .map(type -> SqlType.named(type.name(), type.arguments()).kind())
            .toList();
    QualifiedName name =
        context.names().require(kind, context.names().written(wanted.name())).name();
    return context.names().routines(kind, name).stream()
        .filter(one -> one.definition().signature().equals(signature))
        .findFirst()
        .map(one -> object(one.with(new RoutineOverloads(kind, List.of(one.definition())))))
        .orElseThrow(
            () ->
                UNKNOWN_OBJECT.error(
                    "%s %s does not take these arguments.", Kinds.title(kind), name));
  }

  private String container(Container container) {
    StringJoiner statements = new StringJoiner("\n\n");
    statements.add(
        "create or replace %s%s %s%s;"
            .formatted(
                DdlText.persistence(container.persistence()),
                Kinds.noun(container.kind()),
                nameOf(container.name()),
                DdlText.comment(container.comment())));
    if (container.kind() == ObjectKind.DATABASE) {
      Selection.sorted(context.catalog().containers(), Container::name).stream()
          .filter(schema -> schema.kind() == ObjectKind.SCHEMA && container.covers(schema.name()))
          .forEach(schema -> statements.add(container(schema)));
      return statements.toString();
    }
    // In order of creation, an object mostly follows those that it uses. Snowflake leaves stages
    // out.
    Set<SchemaObject<?>> ordered = new LinkedHashSet<>();
    List<SchemaObject<?>> objects = context.catalog().objectsIn(container);
    for (SchemaObject<?> object : objects) {
      // A policy may be younger than what it is attached to.
      for (PolicyUse use : object.definition().policies()) {
        context.catalog().object(use.policy()).filter(objects::contains).ifPresent(ordered::add);
      }
      if (object.session() == SchemaObject.SHARED && object.kind() != ObjectKind.STAGE) {
        ordered.add(object);
      }
    }
    ordered.forEach(object -> statements.add(object(object)));
    return statements.toString();
  }

  private String object(SchemaObject<?> object) {
    Commands.Recreation<Definition> recreation = recreations().get(object.kind());
    if (recreation == null) {
      throw NOT_SUPPORTED.error("GET_DDL of %s is not supported.", object);
    }
    return recreation.write(object.with(object.definition()), nameOf(object.name()), context) + ";";
  }

  private String nameOf(QualifiedName name) {
    return qualified ? name.toString() : QualifiedName.quoteIfNeeded(name.last());
  }

  private Map<ObjectKind, Commands.Recreation<Definition>> recreations() {
    return context.commands().recreations();
  }
}
