package dev.varve.sql.internal.binder.from;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.logical.Relation.Derivation.Role;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;

/** Puts a relation's policies and virtual columns over its rows. */
public final class Derivations {
  private Derivations() {}

  /**
   * The rows as a statement sees them.
   *
   * @param own starts with the relation's own columns. Those after them pass through
   * @param kept how many of the first columns follow once more, as they were
   */
  public static BoundTable apply(
      BoundTable own, List<Relation.Derivation> derivations, int kept, Position use, Scope scope) {
    if (derivations.isEmpty()) {
      return own;
    }
    List<Field> fields = new ArrayList<>(own.fields());
    List<BoundExpression> stored =
        IntStream.range(0, fields.size())
            .mapToObj(i -> BoundExpression.column(i, fields.get(i)))
            .toList();
    List<BoundExpression> shown = new ArrayList<>(stored);
    RelNode rows = own.rows();
    for (Relation.Derivation derivation : derivations) {
      Scope inside = scope.inside(derivation, use);
      List<BoundExpression> read = derivation.role() == Role.VIRTUAL_COLUMN ? shown : stored;
      List<FromColumns.Attribute> arguments = new ArrayList<>();
      derivation
          .arguments()
          .forEach(
              (name, place) -> arguments.add(new FromColumns.Attribute(name, read.get(place))));
      ExpressionBinder binder = new ExpressionBinder(inside, FromColumns.ofValues(arguments));
      SqlNode body = derivation.expression();
      if (derivation.role() == Role.ROW_POLICY) {
        rows = Algebra.filter(rows, BoundExpression.nodes(binder.rowConditions(body, "a policy")));
        continue;
      }
      Field field = fields.get(derivation.column());
      // A mask, such as a hash, may be longer than the text that it hides.
      boolean grows = derivation.role() == Role.MASK && field.type().kind() == SqlType.Kind.VARCHAR;
      SqlType type = grows ? field.type().widened() : field.type();
      fields.set(derivation.column(), new Field(field.name(), type));
      shown.set(
          derivation.column(),
          new Terms(inside).cast(binder.rowValue(body, "this place"), type, body));
    }
    shown.addAll(stored.subList(0, kept));
    fields.addAll(own.fields().subList(0, kept));
    return new BoundTable(
        Algebra.project(rows, BoundExpression.nodes(shown), Lists.transform(fields, Field::name)),
        fields);
  }
}
