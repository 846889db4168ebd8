package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.TableOptions;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Constraint;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.TableChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CREATE OR ALTER of a table that exists: the ALTER TABLE that leads to the new declaration. */
final class TableRedefinition {
  private TableRedefinition() {}

  static Output run(
      Ddl.CreateTable create, SchemaObject<TableDefinition> old, StatementContext context) {
    TableWriter writer = context.writer(old);
    if (create.query() != null
        || create.elements().period() != null
        || old.kind() != ObjectKind.TABLE
        || writer.state() instanceof HistoryState) {
      throw NOT_SUPPORTED.error(
          "CREATE OR ALTER of the existing %s is supported for a plain table, and without a query.",
          old);
    }
    if (context.editor().persistence(create.persistence(), old.name()) != old.persistence()) {
      throw INVALID_DEFINITION.error("CREATE OR ALTER cannot change how long %s lasts.", old);
    }
    List<TableChange> changes = new ArrayList<>();
    Position place = create.name().position();
    TableDefinition table = old.definition();
    for (TableConstraint constraint : table.constraints()) {
      changes.add(new TableChange.DropConstraint(new Name(constraint.name(), place)));
    }
    List<String> kept = new ArrayList<>();
    for (ColumnDefinition declared : create.elements().columns()) {
      kept.add(declared.name().text());
      table
          .findColumn(declared.name().text())
          .ifPresentOrElse(
              column -> changes.addAll(changes(column, declared, context)),
              () -> changes.add(new TableChange.AddColumn(declared, false)));
    }
    for (TableColumn column : table.columns()) {
      if (!kept.contains(column.name())) {
        changes.add(new TableChange.DropColumn(new Name(column.name(), place), false));
      }
    }
    for (Constraint constraint : Constraints.keysFirst(create.elements().constraints())) {
      changes.add(new TableChange.AddConstraint(constraint));
    }
    AlterTable.apply(changes, writer, context);
    if (!Lists.transform(writer.definition().columns(), TableColumn::name).equals(kept)) {
      throw INVALID_DEFINITION.error(
          "CREATE OR ALTER keeps the order of columns, and adds new ones at the end only.");
    }
    create
        .options()
        .allowOnly(
            Stream.concat(Properties.OF_TABLE.stream(), Stream.of("TIES")).toList(),
            "CREATE OR ALTER TABLE");
    TableOptions options =
        new TableOptions(PeriodDeclaration.lastTieWins(create.options()), Options.NONE);
    context.editor().alterTable(old.id(), definition -> definition.withOptions(options));
    Properties.replace(old, create.options(), context);
    return Output.DONE;
  }

  private static List<TableChange> changes(
      TableColumn column, ColumnDefinition declared, StatementContext context) {
    Name name = declared.name();
    List<TableChange> changes = new ArrayList<>();
    changes.add(new TableChange.SetType(name, Objects.requireNonNull(declared.type())));
    changes.add(new TableChange.SetNotNull(name, declared.notNull()));
    changes.add(new TableChange.SetComment(name, declared.comment()));
    if (!text(declared.expression()).equals(text(column.expression()))) {
      throw INVALID_DEFINITION
          .error(
              "The expression of %s cannot be added, changed or removed. Drop the column first.",
              name.text())
          .at(name.position());
    }
    ColumnDefault wanted = ColumnDeclarations.declare(declared, column, context).defaultValue();
    if (!text(wanted).equals(text(column.defaultValue()))) {
      if (wanted instanceof ColumnDefault.Identity) {
        throw INVALID_DEFINITION
            .error("The AUTOINCREMENT of %s cannot be added or changed.", name.text())
            .at(name.position());
      }
      changes.add(new TableChange.SetDefault(name, declared.defaultValue()));
    }
    return changes;
  }

  private static String text(@Nullable Fragment expression) {
    return expression == null ? "" : expression.text();
  }

  private static String text(@Nullable ColumnDefault value) {
    return value == null ? "" : value.text();
  }
}
