package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Planning;
import dev.varve.sql.internal.binder.scope.Reads;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.ViewChangePlanner;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.namespace.Directive;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.operator.Generated;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Resolves a name in FROM, with its CHANGES and AT clauses, to the operators that read it. */
public final class Tables {
  static final Field HANDLE = new Field(Directive.HANDLE, SqlType.INTEGER);

  private static final QualifiedName DUAL = QualifiedName.of("DUAL");

  private Tables() {}

  /**
   * What a name turned out to be.
   *
   * @param names those by which its columns can be qualified
   */
  record Found(BoundTable table, List<QualifiedName> names, Relation.@Nullable Period period) {
    Relation.Period period(Name name, Scope scope) {
      if (period != null && period.name().equals(name.text())) {
        return period;
      }
      throw scope
          .site(name.position())
          .locate(
              INVALID_QUERY.error(
                  "%s has no period %s. %s",
                  names.get(0),
                  name.text(),
                  period == null
                      ? "AS OF needs a table declared with PERIOD FOR."
                      : "Its period is " + period.name() + "."));
    }
  }

  static Found find(TableReference reference, Scope scope) {
    QualifiedName name = scope.nameOf(reference.name());
    Supplier<BoundTable> cte = name.parts().size() == 1 ? scope.ctes().get(name.last()) : null;
    if (cte != null) {
      if (reference.changes() != null || reference.at() != null) {
        throw scope.error(
            reference,
            INVALID_QUERY.error(
                "%s is a CTE and has no past. Put AT or CHANGES on a table inside it.", name));
      }
      return new Found(cte.get(), List.of(name), null);
    }
    Relation relation;
    try {
      relation = lookUp(name, Positions.of(reference), scope);
    } catch (SqlError e) {
      if (!name.equals(DUAL) || reference.changes() != null || reference.at() != null) {
        throw e;
      }
      return new Found(dual(reference, scope), List.of(name), null);
    }
    BoundTable table =
        reference.changes() == null
            ? state(relation, reference, scope)
            : changes(relation, reference, scope);
    return new Found(
        table,
        List.of(name, relation.name()),
        relation instanceof Relation.Table stored ? stored.period() : null);
  }

  /** What DUAL is where no table has that name: one row of one null. */
  private static BoundTable dual(SqlNode at, Scope scope) {
    scope.checkTrackable("DUAL", at);
    return new BoundTable.Sealed(
        Compiled.of(Generated.ONE_ROW), List.of(new Field("COLUMN1", SqlType.NULL)));
  }

  /** A table that is to be written, with its handles. */
  static BoundTable target(QualifiedName name, Position position, Scope scope) {
    Relation.Table table = (Relation.Table) lookUp(name, position, scope);
    List<Field> fields = Stream.concat(table.fields().stream(), Stream.of(HANDLE)).toList();
    return new BoundTable.Sealed(Compiled.of(Reads.target(table.name(), fields)), fields);
  }

  private static Relation lookUp(QualifiedName name, Position position, Scope scope) {
    Planning planning = scope.planning();
    Relation relation =
        scope.site(position).guard(() -> planning.namespace().relation(name, scope.home()));
    planning.relations().add(relation);
    return relation;
  }

  private static BoundTable state(Relation relation, TableReference reference, Scope scope) {
    Position position = Positions.of(reference);
    if (reference.at() != null) {
      scope.checkTrackable("AT or BEFORE", reference);
    }
    Function<Execution, Moment> at =
        reference.at() == null ? scope.at() : TimePoints.moment(reference.at(), scope);
    if (relation instanceof Relation.ViewStream stream) {
      scope.checkTrackable("a stream", reference);
      if (at != null) {
        throw scope.error(
            reference, INVALID_QUERY.error("A stream cannot be read with AT or BEFORE."));
      }
      Reads.Range range = Reads.Range.implied(stream.name(), stream.information());
      return viewChanges(stream.view(), range, position, scope);
    }
    if (relation instanceof Relation.View view) {
      return view(view, at, position, scope);
    }
    Relation.Table table = (Relation.Table) relation;
    ViewChangePlanner tracking = scope.tracking();
    return tracking != null
        ? tracking.place(table, scope.site(position), scope)
        : new BoundTable.Sealed(
            Compiled.of(Reads.state(table.name(), table.fields(), at, scope.site(position), scope)),
            table.fields());
  }

  private static BoundTable view(
      Relation.View view, @Nullable Function<Execution, Moment> at, Position use, Scope scope) {
    Scope inside = scope.insideView(view, use, at, scope.tracking());
    if (scope.tracking() != null) {
      return expand(view, inside);
    }
    BoundTable shared = at == null ? scope.planning().views().get(view.name()) : null;
    if (shared == null) {
      BoundTable table = expand(view, inside);
      shared =
          new BoundTable.Sealed(
              table.compile(scope.algebra()).shared("View " + view.name()), table.fields());
      if (at == null) {
        scope.planning().views().put(view.name(), shared);
      }
    }
    return shared;
  }

  private static BoundTable expand(Relation.View view, Scope inside) {
    BoundTable table = inside.resolve(view.query());
    int width = table.fields().size() - (inside.tracking() == null ? 0 : 1);
    if (!view.columnNames().isEmpty() && view.columnNames().size() != width) {
      throw inside.error(
          view.query(),
          INVALID_DEFINITION.error(
              "The view declares %d column(s), but its query now gives %d. Create it again.",
              view.columnNames().size(), width));
    }
    for (int index = 0; index < view.queryNames().size(); index++) {
      String then = view.queryNames().get(index);
      String now = table.fields().get(index).name();
      if (!now.equals(then)) {
        throw inside.error(
            view.query(),
            INVALID_DEFINITION.error(
                "The view was created on a column %s, but its query now gives %s there. Create it again.",
                then, now));
      }
    }
    return table.renamed(view.columnNames(), view.name().last());
  }

  private static BoundTable changes(Relation relation, TableReference reference, Scope scope) {
    scope.checkTrackable("CHANGES", reference);
    Reads.Range range = TimePoints.range(relation.name(), reference, scope);
    BoundTable records;
    if (relation instanceof Relation.View view) {
      records = viewChanges(view, range, Positions.of(reference), scope);
    } else if (relation instanceof Relation.Table table) {
      List<Field> fields = withMetadata(table.fields());
      Reads.Changes changes = Reads.changes(table.name(), range, scope.site(reference), scope);
      records =
          new BoundTable.Sealed(
              Compiled.of(changes.scan(fields, source -> RowSource.of(source.records()))), fields);
    } else {
      throw scope.error(
          reference,
          WRONG_OBJECT_TYPE.error("%s is a stream, and has no CHANGES.", relation.name()));
    }
    if (reference.at() != null) {
      return records;
    }
    // A dynamic table's refresh sees no row ids.
    int width = records.fields().size() - 1;
    return new BoundTable.Sealed(
        records
            .compile(scope.algebra())
            .then(input -> Project.of(input, records.columns().subList(0, width))),
        records.fields().subList(0, width));
  }

  public static BoundTable viewChanges(
      Relation.View view, Reads.Range range, Position use, Scope scope) {
    ViewChangePlanner tracking = new ViewChangePlanner(range);
    BoundTable rows = expand(view, scope.insideView(view, use, null, tracking));
    return new BoundTable.Sealed(
        tracking.changesOf(rows.compile(scope.algebra())),
        withMetadata(rows.fields().subList(0, rows.fields().size() - 1)));
  }

  private static List<Field> withMetadata(List<Field> fields) {
    return Stream.concat(fields.stream(), TableChanges.METADATA.stream()).toList();
  }
}
