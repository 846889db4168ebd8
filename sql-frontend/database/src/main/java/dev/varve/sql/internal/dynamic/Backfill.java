package dev.varve.sql.internal.dynamic;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.dynamic.refresh.FrozenRegion;
import dev.varve.sql.internal.dynamic.refresh.RefreshDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.read.TimeTravel;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * BACKFILL FROM and START AT, as the creating statement sees them: it may use its session's
 * variables and temporary tables, and may name the very table that it replaces.
 *
 * @param start the state of the sources that the rows stand for
 */
record Backfill(ObjectName name, Output rows, TimeTravel.Point start) {
  static Optional<Backfill> read(
      Declaration declaration, SchemaName home, StatementContext client) {
    ObjectName name = declaration.statement().backfillFrom();
    if (name == null) {
      return Optional.empty();
    }
    SchemaObject<TableDefinition> table = client.names().table(name);
    RowBatch rows = Names.at(name, () -> client.environment().open(table.name(), null).scan());
    List<Field> fields = table.definition().fields();
    Output output = Output.of(fields, rows.project(RowNumbers.range(0, fields.size())));
    TimePoint startAt = declaration.statement().startAt();
    if (startAt == null) {
      return Optional.of(
          new Backfill(
              name, output, new TimeTravel.Point(client.readCommit(), client.now(), false)));
    }
    TimeTravel.Point start = client.past().resolve(startAt);
    try {
      declaration
          .changeSubjects()
          .forEach(subject -> checkReaches(subject, start, client.in(home)));
    } catch (SqlError e) {
      throw e.at(startAt.position());
    }
    return Optional.of(new Backfill(name, output, start));
  }

  /** Tells the clauses of one statement from those of another. It is null if there are none. */
  static @Nullable String label(Schedule.CreateDynamicTable create, StatementContext client) {
    ObjectName name = create.backfillFrom();
    TimePoint start = create.startAt();
    return name == null
        ? null
        : client.names().complete(ObjectKind.TABLE, name)
            + (start == null ? "" : " " + start.kind() + " " + start.value());
  }

  private static void checkReaches(
      ObjectName subject, TimeTravel.Point start, StatementContext context) {
    SchemaObject<?> object = context.names().relation(subject);
    Set<QualifiedName> tables = Set.of(object.name());
    if (object.definition() instanceof ViewDefinition) {
      Relation view = context.namespace().relation(object.name(), null);
      tables = Planner.trackedTables((Relation.View) view, context.rehearsal().namespace());
    }
    for (QualifiedName table : tables) {
      context
          .names()
          .relation(table)
          .as(TableDefinition.class)
          .ifPresent(one -> context.past().checkTracked(one, start));
    }
  }

  /** Copies the rows, or with a frozen region those in it, and says how many there are. */
  int fill(TableWriter writer, RefreshDefinition recipe, StatementContext context) {
    return Names.at(
        name,
        () -> {
          checkFits(writer.definition().fields());
          RowBatch copied = writer.convert(rows);
          if (recipe instanceof RefreshDefinition.Select select && select.frozen() != null) {
            copied = new FrozenRegion(select.frozen(), writer.definition(), context).inside(copied);
          }
          writer.insert(copied);
          return copied.size();
        });
  }

  /** Columns pair up by place. One name at two places is more likely a mistake than a rename. */
  private void checkFits(List<Field> columns) {
    List<Field> given = rows.fields();
    if (given.size() != columns.size()) {
      throw INVALID_DEFINITION.error(
          "The BACKFILL table has %d columns, but the dynamic table has %d.",
          given.size(), columns.size());
    }
    List<String> names = Lists.transform(columns, Field::name);
    for (int index = 0; index < given.size(); index++) {
      Field from = given.get(index);
      Field to = columns.get(index);
      if (!from.name().equals(to.name()) && names.contains(from.name())) {
        throw INVALID_DEFINITION.error(
            "The BACKFILL table needs its columns in the same order, but has %s in place of %s.",
            from.name(), to.name());
      }
      if (!Coercion.isImplicit(from.type(), to.type())) {
        throw TYPE_MISMATCH.error(
            "Column %s is a %s, but the BACKFILL table gives a %s.",
            to.name(), to.type(), from.type());
      }
    }
  }
}
