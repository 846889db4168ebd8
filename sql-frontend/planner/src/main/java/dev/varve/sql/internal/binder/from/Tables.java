package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import dev.varve.sql.internal.binder.restriction.FromRestrictions;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.logical.ChangeInterval;
import dev.varve.sql.internal.logical.LogicalChangeScan;
import dev.varve.sql.internal.logical.LogicalScan;
import dev.varve.sql.internal.logical.LogicalTuples;
import dev.varve.sql.internal.logical.LogicalViewChanges;
import dev.varve.sql.internal.logical.PointInTime;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Resolves a name in FROM, with its CHANGES and AT clauses. */
public final class Tables {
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
    Supplier<BoundTable> cte = name.parts().size() == 1 ? scope.cte(name.last()) : null;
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
      return new Found(dual(scope), List.of(name), null);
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
  private static BoundTable dual(Scope scope) {
    return new BoundTable(
        LogicalTuples.oneRow(scope.cluster(), "COLUMN1"),
        List.of(new Field("COLUMN1", SqlType.NULL)));
  }

  public static Relation lookUp(QualifiedName name, Position position, Scope scope) {
    Relation relation =
        scope.site(position).guard(() -> scope.catalog().relation(name, scope.home()));
    scope.planning().relations().add(relation);
    return relation;
  }

  private static BoundTable state(Relation relation, TableReference reference, Scope scope) {
    Position position = Positions.of(reference);
    PointInTime at =
        reference.at() == null ? scope.at() : TimePoints.resolve(reference.at(), scope);
    if (relation instanceof Relation.ViewStream stream) {
      if (at != null) {
        throw scope.error(
            reference, INVALID_QUERY.error("A stream cannot be read with AT or BEFORE."));
      }
      ChangeInterval interval = ChangeInterval.implied(stream.name(), stream.information());
      return viewChanges(stream.view(), LogicalViewChanges.Subject.VIEW, interval, position, scope);
    }
    if (relation instanceof Relation.View view) {
      if (at != null && view.materialized()) {
        throw scope.error(
            reference,
            INVALID_QUERY.error("A materialized view has no past. Put AT or BEFORE on its table."));
      }
      return view(view, at, position, scope);
    }
    Relation.Table table = (Relation.Table) relation;
    RelNode scan = LogicalScan.of(scope.cluster(), table, at, scope.site(position));
    return Derivations.apply(
        new BoundTable(scan, table.fields()), table.derivations(), 0, position, scope);
  }

  private static BoundTable view(
      Relation.View view, @Nullable PointInTime at, Position use, Scope scope) {
    Scope inside = scope.insideView(view, use, at);
    BoundTable shared = at == null ? scope.planning().views().get(view.name()) : null;
    if (shared == null) {
      shared = expand(view, inside).shared("View " + view.name());
      if (at == null) {
        scope.planning().views().put(view.name(), shared);
      }
    }
    return Derivations.apply(shared, view.derivations(), 0, use, scope);
  }

  private static BoundTable expand(Relation.View view, Scope inside) {
    BoundTable table = inside.resolve(view.query());
    int width = table.fields().size();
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
    ChangeInterval interval = TimePoints.interval(relation.name(), reference, scope);
    BoundTable records;
    if (relation instanceof Relation.View view) {
      records =
          viewChanges(
              view, LogicalViewChanges.Subject.VIEW, interval, Positions.of(reference), scope);
    } else if (relation instanceof Relation.Table table) {
      RelNode scan =
          new LogicalChangeScan(
              scope.cluster(),
              table,
              interval,
              LogicalChangeScan.Part.RECORDS,
              scope.site(reference));
      records =
          Derivations.apply(
              new BoundTable(scan, withMetadata(table.fields())),
              table.derivations(),
              0,
              Positions.of(reference),
              scope);
    } else {
      throw scope.error(
          reference,
          WRONG_OBJECT_TYPE.error("%s is a stream, and has no CHANGES.", relation.name()));
    }
    // A dynamic table's refresh sees no row ids.
    return reference.at() != null ? records : records.leading(records.fields().size() - 1);
  }

  public static BoundTable viewChanges(
      Relation.View view,
      LogicalViewChanges.Subject subject,
      ChangeInterval interval,
      Position use,
      Scope scope) {
    Scope inside = scope.insideView(view, use, null);
    if (subject == LogicalViewChanges.Subject.VIEW) {
      FromRestrictions.checkTracked(view.query(), inside);
    }
    BoundTable rows = expand(view, inside);
    RelNode records =
        new LogicalViewChanges(rows.rows(), subject, interval, inside.site(view.query()));
    return Derivations.apply(
        new BoundTable(records, withMetadata(rows.fields())), view.derivations(), 0, use, scope);
  }

  private static List<Field> withMetadata(List<Field> fields) {
    return Stream.concat(fields.stream(), TableChanges.METADATA.stream()).toList();
  }
}
