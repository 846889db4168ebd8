package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.engine.internal.history.HistoryState;
import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.ColumnDefaults;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.TableChange;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Collation;
import java.util.List;

/** ALTER TABLE of columns and constraints. It allows what Snowflake allows, and copies no rows. */
final class AlterTable {
  private final TableWriter writer;
  private final Constraints constraints;
  private final StatementContext context;

  private AlterTable(TableWriter writer, StatementContext context) {
    this.writer = writer;
    this.constraints = new Constraints(writer, context);
    this.context = context;
  }

  static Output run(Ddl.AlterTable alter, StatementContext context) {
    SchemaObject<?> found =
        context
            .names()
            .lookUp(ObjectKind.TABLE, context.names().complete(ObjectKind.TABLE, alter.name()))
            .orElse(null);
    if (found != null
        && found.kind() == ObjectKind.VIEW
        && alter.changes().stream()
            .allMatch(
                change ->
                    change instanceof TableChange.SetComment || Attachments.handles(change))) {
      for (TableChange change : alter.changes()) {
        if (change instanceof TableChange.SetComment comment) {
          Views.comment(found.as(ViewDefinition.class).orElseThrow(), comment, context);
        } else {
          new Attachments(found, context).apply(change);
        }
      }
      return Output.DONE;
    }
    Targets.object(ObjectKind.TABLE, alter.ifExists(), alter.name(), context)
        .ifPresent(
            table -> apply(alter.changes(), context.writer(context.table(table.id())), context));
    return Output.DONE;
  }

  static void apply(List<TableChange> changes, TableWriter writer, StatementContext context) {
    TableDefinition before = writer.definition();
    changes.forEach(new AlterTable(writer, context)::apply);
    VirtualColumns.check(writer.table(), context);
    if (writer.definition().isStricterThan(before)) {
      writer.checkStoredRows();
    }
  }

  private void apply(TableChange change) {
    if (change instanceof TableChange.AddColumn add) {
      addColumn(add);
    } else if (change instanceof TableChange.DropColumn drop) {
      dropColumn(drop);
    } else if (change instanceof TableChange.RenameColumn rename) {
      checkNameIsFree(rename.newName());
      VirtualColumns.checkUnread(rename.column(), table());
      replace(reshaped(rename.column()).withName(rename.newName().text()));
      constraints.checkStillValid(rename.column());
    } else if (change instanceof TableChange.SetType type) {
      setType(type);
    } else if (change instanceof TableChange.SetNotNull notNull) {
      setNotNull(notNull);
    } else if (change instanceof TableChange.SetDefault value) {
      setDefault(value);
    } else if (change instanceof TableChange.SetComment comment) {
      replace(table().column(comment.column()).withComment(comment.comment()));
    } else if (Attachments.handles(change)) {
      new Attachments(writer.table(), context).apply(change);
    } else {
      applyToConstraints(change);
    }
  }

  private void applyToConstraints(TableChange change) {
    if (change instanceof TableChange.AddConstraint add) {
      constraints.declare(add.constraint());
    } else if (change instanceof TableChange.DropConstraint drop) {
      constraints.drop(drop.name());
    } else if (change instanceof TableChange.RenameConstraint rename) {
      constraints.rename(rename.name(), rename.newName());
    } else if (change instanceof TableChange.DropPrimaryKey drop) {
      constraints.dropPrimaryKey(drop.position());
    } else if (change instanceof TableChange.DropUnique drop) {
      constraints.dropOn(
          drop.columns(), c -> c instanceof TableConstraint.Key key && !key.primary());
    } else if (change instanceof TableChange.DropForeignKey drop) {
      constraints.dropOn(drop.columns(), c -> c instanceof TableConstraint.ForeignKey);
    } else {
      constraints.setRely((TableChange.SetRely) change);
    }
  }

  private void addColumn(TableChange.AddColumn add) {
    ColumnDefinition declared = add.column();
    Name name = declared.name();
    if (add.ifNotExists() && table().findColumn(name.text()).isPresent()) {
      return;
    }
    checkNameIsFree(name);
    checkAlterable(name);
    VirtualColumns.checkAllowed(declared, table().kind());
    Field field = new Field(name.text(), ColumnDeclarations.type(declared));
    TableColumn column =
        ColumnDeclarations.declare(
            declared, TableColumn.of(field, writer.state().fieldCount()), context);
    Object fill = null;
    if (column.defaultValue() instanceof ColumnDefault.Expression value) {
      if (!ColumnDeclarations.isLiteral(value.value().node())) {
        throw INVALID_DEFINITION
            .error("The default of a column that is added must be a literal, not %s.", value.text())
            .at(Positions.of(value.value().node()));
      }
      fill = ColumnDefaults.generate(writer.table(), column, 1, context.scope()).get(0);
      column = column.withDefault(new ColumnDefault.Expression(value.value(), value.home(), true));
    } else if (column.defaultValue() != null && writer.state().size() > 0) {
      throw INVALID_DEFINITION
          .error("A column with a sequence or AUTOINCREMENT can be added to an empty table only.")
          .at(name.position());
    }
    replace(
        writer
            .addColumn(field, fill)
            .withNotNull(column.notNull())
            .withDefault(column.defaultValue())
            .withComment(column.comment())
            .withExpression(column.expression()));
    if (declared.mask() != null) {
      apply(declared.mask());
    }
  }

  private void dropColumn(TableChange.DropColumn drop) {
    Name name = drop.column();
    if (drop.ifExists() && table().findColumn(name.text()).isEmpty()) {
      return;
    }
    TableColumn column = reshaped(name);
    checkNotStructural(column, name);
    VirtualColumns.checkUnread(name, table());
    if (table().storedColumns().equals(List.of(column))) {
      throw INVALID_DEFINITION
          .error("The last column of %s cannot be dropped.", writer.table())
          .at(name.position());
    }
    constraints.dropThoseOn(column.field());
    apply(new TableChange.UnsetMask(name));
    writer.dropColumn(column);
    constraints.checkStillValid(name);
  }

  private void setType(TableChange.SetType change) {
    Name name = change.column();
    TableColumn column = reshaped(name);
    SqlType from = column.type();
    SqlType to = ColumnDeclarations.type(change.type(), name);
    if (from.equals(to)) {
      return;
    }
    if (from.kind() == to.kind() && !Collation.alike(from.collation(), to.collation())) {
      throw INVALID_DEFINITION
          .error(
              "The collation of %s cannot be changed. Write its type as %s.",
              name.text(), to.collated(from.collation()))
          .at(name.position());
    }
    boolean longerText = from.kind() == SqlType.Kind.VARCHAR && to.precision() > from.precision();
    boolean otherDigits = from.kind() == SqlType.Kind.NUMBER && to.scale() == from.scale();
    if (from.kind() != to.kind() || !(longerText || otherDigits)) {
      throw INVALID_DEFINITION
          .error(
              "Column %s cannot change from %s to %s: only the precision of a NUMBER can, and a"
                  + " VARCHAR can grow. Add a new column and fill it instead.",
              name.text(), from, to)
          .at(name.position());
    }
    if (!Cast.of(from, to).keepsCells()) {
      try {
        Cast.of(from, to)
            .apply(writer.read().scan().column(table().indexOf(name)), context.settings());
      } catch (SqlError e) {
        throw e.at(name.position());
      }
    }
    replace(column.withType(to));
  }

  private void setNotNull(TableChange.SetNotNull change) {
    TableColumn column = table().column(change.column());
    boolean inKey =
        table().primaryKey().filter(k -> k.fields().contains(column.field())).isPresent();
    if (inKey && !change.notNull()) {
      throw INVALID_DEFINITION
          .error("Column %s belongs to the primary key, so it cannot take NULL.", column.name())
          .at(change.column().position());
    }
    if (change.notNull()
        && !column.notNull()
        && column.type().isSemiStructured()
        && writer.state().size() > 0) {
      throw INVALID_DEFINITION
          .error(
              "Column %s is of type %s, so it can become NOT NULL only while the table is empty. Declare it NOT NULL in CREATE TABLE.",
              column.name(), column.type())
          .at(change.column().position());
    }
    replace(column.withNotNull(change.notNull()));
  }

  private void setDefault(TableChange.SetDefault change) {
    TableColumn column = table().column(change.column());
    ColumnDefault old = column.defaultValue();
    ColumnDefault next =
        change.value() == null
            ? null
            : ColumnDeclarations.defaultOf(
                change.value(), new Field(column.name(), column.type()), context);
    boolean allowed =
        next == null
            ? !(old instanceof ColumnDefault.Expression value && value.backfilled())
            : next instanceof ColumnDefault.NextValue
                && old != null
                && !(old instanceof ColumnDefault.Expression);
    if (!allowed) {
      throw INVALID_DEFINITION
          .error(
              "The default of %s cannot be changed so. As in Snowflake, one sequence can replace"
                  + " another, and a default can be dropped unless it came with ADD COLUMN.",
              column.name())
          .at(change.column().position());
    }
    replace(column.withDefault(next));
  }

  /** A column whose name, type or existence is about to change. */
  private TableColumn reshaped(Name name) {
    TableColumn column = table().column(name);
    checkAlterable(name);
    return column;
  }

  private void checkAlterable(Name column) {
    try {
      table().role().checkAlterable(writer.table().name(), column.text());
    } catch (SqlError e) {
      throw e.at(column.position());
    }
  }

  private void checkNotStructural(TableColumn column, Name name) {
    if (writer.state() instanceof HistoryState history
        && history.shape().isStructural(column.field())) {
      throw INVALID_DEFINITION
          .error(
              "Column %s belongs to the history's key or period, so it cannot be dropped.",
              column.name())
          .at(name.position());
    }
  }

  private void checkNameIsFree(Name name) {
    if (table().findColumn(name.text()).isPresent()) {
      throw ALREADY_EXISTS
          .error("Table %s already has a column %s.", writer.table().name(), name.text())
          .at(name.position());
    }
  }

  private void replace(TableColumn column) {
    context.editor().alterTable(writer.table().id(), table -> table.withColumn(column));
  }

  private TableDefinition table() {
    return writer.definition();
  }
}
