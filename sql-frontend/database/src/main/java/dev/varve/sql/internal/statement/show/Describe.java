package dev.varve.sql.internal.statement.show;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.PolicyDefinition;
import dev.varve.sql.internal.catalog.PolicyUse;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** DESCRIBE: the columns of a table, a view or a result, or the row of SHOW for anything else. */
final class Describe {
  private Describe() {}

  static Output object(Inspection.Describe describe, StatementContext context) {
    ObjectKind kind = describe.kind();
    if (Kinds.isContainer(kind)) {
      return contents(context.names().container(kind, describe.name()), context);
    }
    if (kind == ObjectKind.TABLE || kind.isView()) {
      return columns(describe.name(), context);
    }
    SchemaObject<?> object = context.names().require(kind, describe.name());
    if (object.definition() instanceof PolicyDefinition policy) {
      return new ListingColumns<PolicyDefinition>()
          .text("name", one -> object.name().last())
          .text("signature", PolicyDefinition::signature)
          .text("return_type", one -> one.result().toString())
          .text("body", one -> one.body().text())
          .of(List.of(policy));
    }
    Commands.Listing listing = context.commands().listings().get(kind);
    return Kinds.storesRows(kind) || listing == null
        ? columns(describe.name(), context)
        : Layouts.arrange("SHOW " + kind.sql() + "S", listing.list(List.of(object), context));
  }

  static Output result(Inspection.DescribeResult describe, StatementContext context) {
    Value id = context.evaluate(describe.queryId());
    if (!(id.cell() instanceof String text)) {
      throw INVALID_ARGUMENT.error("DESCRIBE RESULT needs a query id, not %s.", id);
    }
    return columns(TableColumn.of(context.resultOf(text).fields()), List.of(), column -> null);
  }

  private static Output columns(ObjectName name, StatementContext context) {
    Names names = context.names();
    Definition found =
        names
            .lookUp(ObjectKind.TABLE, names.complete(ObjectKind.TABLE, name))
            .<Definition>map(SchemaObject::definition)
            .orElse(null);
    List<PolicyUse> policies = found == null ? List.of() : found.policies();
    Function<TableColumn, @Nullable String> masks =
        column ->
            policies.stream()
                .filter(use -> use.masks(column.field()))
                .flatMap(use -> context.catalog().object(use.policy()).stream())
                .map(policy -> policy.name().toString())
                .findFirst()
                .orElse(null);
    if (found instanceof TableDefinition table) {
      return columns(table.columns(), table.constraints(), masks);
    }
    // A view's types are those that its query gives today.
    Map<String, String> comments =
        found instanceof ViewDefinition view ? view.comments() : Map.of();
    return columns(
        TableColumn.of(context.fieldsOf(name)).stream()
            .map(one -> one.withComment(comments.get(one.name())))
            .toList(),
        List.of(),
        masks);
  }

  private static Output columns(
      List<TableColumn> columns,
      List<TableConstraint> constraints,
      Function<TableColumn, @Nullable String> masks) {
    return new ListingColumns<TableColumn>()
        .text("name", TableColumn::name)
        .text("type", one -> one.type().toString())
        .text("kind", one -> one.isVirtual() ? "VIRTUAL" : "COLUMN")
        .text("null?", one -> Listings.flag(!one.notNull()))
        .text("default", one -> one.defaultValue() == null ? null : one.defaultValue().text())
        .text("primary key", one -> inKey(one, constraints, TableConstraint.Key::primary))
        .text("unique key", one -> inKey(one, constraints, key -> !key.primary()))
        .text("check", one -> null)
        .text("expression", one -> one.expression() == null ? null : one.expression().text())
        .text("comment", TableColumn::comment)
        .text("policy name", masks)
        .text("privacy domain", one -> null)
        .of(columns);
  }

  private static String inKey(
      TableColumn column, List<TableConstraint> constraints, Predicate<TableConstraint.Key> test) {
    return Listings.flag(
        constraints.stream()
            .anyMatch(
                one ->
                    one instanceof TableConstraint.Key key
                        && test.test(key)
                        && key.fields().contains(column.field())));
  }

  private static Output contents(Container container, StatementContext context) {
    if (container.kind() == ObjectKind.DATABASE) {
      List<Container> schemas =
          InformationSchema.schemas(context.catalog()).stream()
              .filter(one -> container.covers(one.name()))
              .toList();
      return new ListingColumns<Container>()
          .time("created_on", Container::created)
          .text("name", one -> one.name().last())
          .text("kind", one -> one.kind().sql())
          .of(schemas);
    }
    return new ListingColumns<SchemaObject<?>>()
        .time("created_on", SchemaObject::created)
        .text("name", one -> one.name().last())
        .text("kind", one -> one.kind().sql())
        .of(InformationSchema.objects(container, context));
  }
}
