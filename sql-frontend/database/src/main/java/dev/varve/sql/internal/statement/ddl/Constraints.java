package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import dev.varve.engine.internal.history.HistoryState;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.RowChecks;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.statement.Constraint;
import dev.varve.sql.internal.syntax.statement.TableChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Adds, changes and drops the constraints of one locked table. */
final class Constraints {
  private final TableWriter writer;
  private final StatementContext context;

  Constraints(TableWriter writer, StatementContext context) {
    this.writer = writer;
    this.context = context;
  }

  /** In an order in which each can be declared: the primary key first, foreign keys last. */
  static List<Constraint> keysFirst(List<Constraint> constraints) {
    List<Constraint> ordered = new ArrayList<>(constraints);
    ordered.sort(
        Comparator.comparingInt(
            c ->
                c instanceof Constraint.PrimaryKey
                    ? 0
                    : c instanceof Constraint.ForeignKey ? 2 : 1));
    return ordered;
  }

  /** Adds a constraint without looking at the rows. A primary key makes its columns NOT NULL. */
  void declare(Constraint declared) {
    try {
      TableConstraint constraint = resolve(declared);
      checkNameIsFree(constraint.name());
      change(list -> list.add(constraint));
      if (declared instanceof Constraint.PrimaryKey key) {
        for (Name name : key.columns()) {
          TableColumn column = table().column(name).withNotNull(true);
          context.editor().alterTable(writer.table().id(), table -> table.withColumn(column));
        }
      }
    } catch (SqlError e) {
      throw e.at(declared.position());
    }
  }

  private TableConstraint resolve(Constraint declared) {
    if (declared instanceof Constraint.PrimaryKey key) {
      if (table().primaryKey().isPresent()) {
        throw INVALID_DEFINITION.error(
            "Table %s already has a primary key.", writer.table().name());
      }
      if (key.period() != null && table().validity() == null) {
        throw NOT_SUPPORTED.error("A period and its key can be declared in CREATE TABLE only.");
      }
      return new TableConstraint.Key(
          name(key, "PK"), fields(key.columns(), table()), true, key.rely());
    }
    if (declared instanceof Constraint.Unique key) {
      return new TableConstraint.Key(
          name(key, "UQ"), fields(key.columns(), table()), false, key.rely());
    }
    if (declared instanceof Constraint.ForeignKey key) {
      return foreignKey(key);
    }
    TableConstraint.Check check =
        new TableConstraint.Check(name(declared, "CK"), ((Constraint.Check) declared).condition());
    ColumnDeclarations.checkSelfContained(check.condition().node());
    RowChecks.plan(check, table().fields(), context.scope().in(writer.table().schema()));
    return check;
  }

  private TableConstraint foreignKey(Constraint.ForeignKey key) {
    SchemaObject<TableDefinition> parent = context.names().table(key.table());
    List<Integer> fields = fields(key.columns(), table());
    List<Integer> referenced =
        key.referenced().isEmpty()
            ? parent.definition().primaryKey().map(TableConstraint::fields).orElse(List.of())
            : fields(key.referenced(), parent.definition());
    if (parent.definition().keyOn(referenced).isEmpty() || referenced.size() != fields.size()) {
      throw INVALID_DEFINITION.error(
          "A foreign key must refer to a primary or unique key of %s, column for column.", parent);
    }
    return new TableConstraint.ForeignKey(name(key, "FK"), fields, parent.id(), referenced);
  }

  void drop(Name name) {
    remove(named(name), name.position());
  }

  void dropPrimaryKey(Position position) {
    remove(primaryKey(position), position);
  }

  /** Drops the unique key or the foreign key on exactly these columns. */
  void dropOn(List<Name> columns, Predicate<TableConstraint> kind) {
    List<Integer> fields = fields(columns, table());
    Position position = columns.get(0).position();
    remove(
        find(kind.and(c -> c.isOn(fields)), "such key on " + Name.texts(columns), position),
        position);
  }

  /** Drops the keys that cannot outlast a column. */
  void dropThoseOn(int field) {
    change(list -> list.removeIf(constraint -> constraint.fields().contains(field)));
  }

  void rename(Name name, Name newName) {
    TableConstraint constraint = named(name);
    checkNameIsFree(newName.text());
    change(list -> list.set(list.indexOf(constraint), constraint.withName(newName.text())));
  }

  void setRely(TableChange.SetRely change) {
    Name name = change.constraint();
    TableConstraint constraint = name == null ? primaryKey(change.position()) : named(name);
    if (constraint instanceof TableConstraint.Key key) {
      TableConstraint changed =
          new TableConstraint.Key(key.name(), key.fields(), key.primary(), change.rely());
      change(list -> list.set(list.indexOf(key), changed));
    }
  }

  /** Fails if a check can no longer be planned, because it names a column that is gone. */
  void checkStillValid(Name column) {
    for (TableConstraint constraint : table().constraints()) {
      if (constraint instanceof TableConstraint.Check check) {
        try {
          RowChecks.plan(check, table().fields(), context.scope().in(writer.table().schema()));
        } catch (SqlError e) {
          throw INVALID_DEFINITION
              .error(
                  "Constraint %s uses column %s. Drop the constraint first.",
                  check.name(), column.text())
              .causedBy(e)
              .at(column.position());
        }
      }
    }
  }

  private void remove(TableConstraint constraint, Position position) {
    if (writer.state() instanceof HistoryState
        && constraint instanceof TableConstraint.Key key
        && key.primary()) {
      throw INVALID_DEFINITION.error("The key of a history table cannot be dropped.").at(position);
    }
    change(list -> list.remove(constraint));
  }

  private TableConstraint primaryKey(Position position) {
    return find(
        c -> c instanceof TableConstraint.Key key && key.primary(), "primary key", position);
  }

  private TableConstraint named(Name name) {
    return find(c -> c.name().equals(name.text()), "constraint " + name.text(), name.position());
  }

  private TableConstraint find(Predicate<TableConstraint> test, String what, Position position) {
    return table().constraints().stream()
        .filter(test)
        .findFirst()
        .orElseThrow(
            () ->
                UNKNOWN_OBJECT
                    .error("Table %s has no %s.", writer.table().name(), what)
                    .at(position));
  }

  private void change(Consumer<List<TableConstraint>> edit) {
    List<TableConstraint> changed = new ArrayList<>(table().constraints());
    edit.accept(changed);
    context.editor().alterTable(writer.table().id(), table -> table.withConstraints(changed));
  }

  /** The declared name, or else one such as {@code ORDERS_CK_2}. */
  private String name(Constraint declared, String kind) {
    if (declared.name() != null) {
      return declared.name();
    }
    String stem = writer.table().name().last() + "_" + kind;
    String name = stem;
    for (int count = 2; isTaken(name); count++) {
      name = stem + "_" + count;
    }
    return name;
  }

  private void checkNameIsFree(String name) {
    if (isTaken(name)) {
      throw ALREADY_EXISTS.error(
          "Table %s already has a constraint %s.", writer.table().name(), name);
    }
  }

  private boolean isTaken(String name) {
    return table().constraints().stream().anyMatch(constraint -> constraint.name().equals(name));
  }

  private TableDefinition table() {
    return writer.definition();
  }

  private static List<Integer> fields(List<Name> columns, TableDefinition table) {
    List<Integer> fields = new ArrayList<>();
    for (Name column : columns) {
      int field = table.column(column).field();
      if (fields.contains(field)) {
        throw INVALID_DEFINITION
            .error("The key names %s twice.", column.text())
            .at(column.position());
      }
      fields.add(field);
    }
    return List.copyOf(fields);
  }
}
