package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.STALE_STREAM;
import static dev.varve.sql.internal.name.QualifiedName.quoteIfNeeded;
import static java.util.stream.Collectors.joining;

import dev.varve.engine.internal.history.HistoryState;
import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.PolicyDefinition;
import dev.varve.sql.internal.catalog.PolicyUse;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The statements that create tables, views, sequences and streams again, for GET_DDL. */
public final class Recreations {
  private Recreations() {}

  static void register(Commands commands) {
    commands.addRecreation(ObjectKind.TABLE, TableDefinition.class, Recreations::table);
    commands.addRecreation(ObjectKind.VIEW, ViewDefinition.class, Recreations::view);
    commands.addRecreation(ObjectKind.SEQUENCE, SequenceDefinition.class, Recreations::sequence);
    commands.addRecreation(ObjectKind.STREAM, StreamDefinition.class, Recreations::stream);
    commands.addRecreation(ObjectKind.MASKING_POLICY, PolicyDefinition.class, Policies::recreate);
    commands.addRecreation(
        ObjectKind.ROW_ACCESS_POLICY, PolicyDefinition.class, Policies::recreate);
  }

  private static String table(
      SchemaObject<TableDefinition> table, String name, StatementContext context) {
    return "create or replace "
        + DdlText.persistence(table.persistence())
        + "TABLE "
        + name
        + " "
        + elements(table, context)
        + DdlText.comment(table.comment());
  }

  /** A table's columns, period and constraints in parentheses, and then a history's options. */
  public static String elements(SchemaObject<TableDefinition> object, StatementContext context) {
    TableDefinition table = object.definition();
    List<String> elements = new ArrayList<>();
    table
        .columns()
        .forEach(
            column ->
                elements.add(column(column) + mask(column, object, context) + remark(column)));
    Validity validity = table.validity();
    if (validity != null) {
      elements.add(
          "period for "
              + quoteIfNeeded(validity.name())
              + " "
              + DdlText.columns(table.namesOf(List.of(validity.from(), validity.to()))));
    }
    for (TableConstraint constraint : context.catalog().constraints(table)) {
      elements.add(nameOf(constraint, object) + constraint(constraint, table, context));
    }
    return list(elements) + historyOptions(table, context) + rowPolicy(object, context);
  }

  /** Items in parentheses, one on each line. */
  public static String list(List<String> items) {
    return items.stream().collect(joining(",\n\t", "(\n\t", "\n)"));
  }

  private static String column(TableColumn column) {
    StringJoiner text =
        new StringJoiner(" ").add(quoteIfNeeded(column.name())).add(column.type().toString());
    if (column.notNull()) {
      text.add("NOT NULL");
    }
    if (column.defaultValue() instanceof ColumnDefault.Identity identity) {
      text.add(
          "autoincrement start %d increment %d %s"
              .formatted(
                  identity.counter().start(),
                  identity.counter().increment(),
                  order(identity.ordered())));
    } else if (column.defaultValue() != null) {
      text.add("DEFAULT " + column.defaultValue().text());
    }
    Fragment expression = column.expression();
    return text + (expression == null ? "" : " AS (" + expression.text() + ")");
  }

  /** A column's masking policy with a space before it, if it has one. */
  public static String mask(TableColumn column, SchemaObject<?> object, StatementContext context) {
    return object.definition().policies().stream()
        .filter(use -> use.masks(column.field()))
        .map(
            use ->
                " WITH MASKING POLICY "
                    + context.catalog().requireObject(use.policy()).name()
                    + (use.fields().size() > 1 ? " USING " + arguments(use, object) : ""))
        .collect(joining());
  }

  /** An object's row access policy with a space before it, if it has one. */
  public static String rowPolicy(SchemaObject<?> object, StatementContext context) {
    return object.definition().policies().stream()
        .filter(use -> !use.isMask())
        .map(
            use ->
                " WITH ROW ACCESS POLICY "
                    + context.catalog().requireObject(use.policy()).name()
                    + " ON "
                    + arguments(use, object))
        .collect(joining());
  }

  private static String arguments(PolicyUse use, SchemaObject<?> object) {
    List<TableColumn> columns = object.definition().columns();
    return DdlText.columns(
        use.fields().stream()
            .flatMap(field -> columns.stream().filter(column -> column.field() == field))
            .map(TableColumn::name)
            .toList());
  }

  /** A column's comment with a space before it, if it has one. */
  public static String remark(TableColumn column) {
    return column.comment() == null ? "" : " COMMENT " + DdlText.quote(column.comment());
  }

  /** A name that Varve made up is left for it to make up again. */
  private static String nameOf(TableConstraint constraint, SchemaObject<?> table) {
    boolean isMadeUp =
        constraint
            .name()
            .matches(
                "PRIMARY_KEY|" + Pattern.quote(table.name().last()) + "_(PK|UQ|FK|CK)(_[0-9]+)?");
    return isMadeUp ? "" : "constraint " + quoteIfNeeded(constraint.name()) + " ";
  }

  private static String constraint(
      TableConstraint constraint, TableDefinition table, StatementContext context) {
    List<String> columns = table.namesOf(constraint.fields());
    Validity validity = table.validity();
    if (constraint instanceof TableConstraint.ForeignKey key) {
      SchemaObject<TableDefinition> parent = context.table(key.table());
      return "foreign key "
          + DdlText.columns(columns)
          + " references "
          + parent.name()
          + DdlText.columns(parent.definition().namesOf(key.referenced()));
    } else if (constraint instanceof TableConstraint.Key key) {
      String list =
          key.primary() && validity != null
              ? Stream.concat(columns.stream(), Stream.of(validity.name()))
                  .map(QualifiedName::quoteIfNeeded)
                  .collect(joining(", ", "(", " without overlaps)"))
              : DdlText.columns(columns);
      return (key.primary() ? "primary key " : "unique ") + list + (key.rely() ? " rely" : "");
    }
    return "check (" + ((TableConstraint.Check) constraint).condition().text() + ")";
  }

  private static String historyOptions(TableDefinition table, StatementContext context) {
    StringJoiner options = new StringJoiner(", ", " with (", ")").setEmptyValue("");
    Validity validity = table.validity();
    if (validity != null && validity.openEnd() != null) {
      SqlType type = table.columns().get(table.indexOfField(validity.to())).type();
      options.add("open_end = " + DdlText.quote(new Value(type, validity.openEnd()).toString()));
    }
    if (table.options().lastTieWins()) {
      options.add("ties = 'last'");
    }
    if (context.transaction().read(table.storage()) instanceof HistoryState history
        && history.shape().keepsRepeats()) {
      options.add("repeats = 'keep'");
    }
    return options.toString();
  }

  private static String view(
      SchemaObject<ViewDefinition> object, String name, StatementContext context) {
    ViewDefinition view = object.definition();
    List<String> columns =
        view.columns().stream()
            .map(
                column ->
                    quoteIfNeeded(column.name()) + mask(column, object, context) + remark(column))
            .toList();
    return "create or replace "
        + DdlText.persistence(object.persistence())
        + (view.materialized() == null ? "view " : "materialized view ")
        + name
        + list(columns)
        + rowPolicy(object, context)
        + DdlText.comment(object.comment())
        + " as "
        + view.query().text();
  }

  private static String sequence(
      SchemaObject<SequenceDefinition> object, String name, StatementContext context) {
    SequenceDefinition sequence = object.definition();
    return "create or replace sequence %s start with %d increment by %d %s%s"
        .formatted(
            name,
            sequence.counter().start(),
            context.counters().increment(sequence.counter()),
            order(sequence.ordered()),
            DdlText.comment(object.comment()));
  }

  private static String order(boolean ordered) {
    return ordered ? "order" : "noorder";
  }

  private static String stream(
      SchemaObject<StreamDefinition> object, String name, StatementContext context) {
    StreamDefinition stream = object.definition();
    SchemaObject<?> source =
        context
            .catalog()
            .object(stream.source())
            .orElseThrow(
                () -> STALE_STREAM.error("The source of %s was dropped or replaced.", object));
    return "create or replace stream "
        + name
        + " on "
        + (source.kind() == ObjectKind.SNAPSHOT ? "table" : Kinds.noun(source.kind()))
        + " "
        + (source.schema().equals(object.schema()) && !name.equals(object.name().toString())
            ? quoteIfNeeded(source.name().last())
            : source.name())
        + (stream.appendOnly() ? " append_only = true" : "")
        + (stream.showsInitialRows() ? " show_initial_rows = true" : "")
        + DdlText.comment(object.comment());
  }
}
