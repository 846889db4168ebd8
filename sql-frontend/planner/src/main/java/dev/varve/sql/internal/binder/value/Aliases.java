package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.FromColumns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The names that a select list gives, as the other clauses and its own later items see them. */
public interface Aliases {

  /** An alias is replaced by its expression, which a chain of aliases can double at each link. */
  int MAX_PARTS = 20_000;

  int MAX_DEPTH = 200;

  List<String> names();

  BoundExpression term(int index);

  /** What a name stands for, or null. */
  default @Nullable BoundExpression find(String name) {
    List<String> names = names();
    BoundExpression found = null;
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).equals(name)) {
        BoundExpression term = term(i);
        checkSize(name, term);
        if (found != null && BoundExpression.indexIn(List.of(found), term) < 0) {
          throw AMBIGUOUS_COLUMN.error(
              "The name %s is ambiguous: the select list has it twice.", name);
        }
        found = term;
      }
    }
    return found;
  }

  private static void checkSize(String name, BoundExpression term) {
    List<SqlNode> level = List.of(term.node());
    int parts = 0;
    for (int depth = 0; !level.isEmpty(); depth++) {
      parts += level.size();
      if (parts > MAX_PARTS || depth > MAX_DEPTH) {
        throw LIMIT_EXCEEDED.error(
            "Written out, the alias %s has more than %,d parts or %d levels. Compute it in a"
                + " subquery or a CTE.",
            name, MAX_PARTS, MAX_DEPTH);
      }
      level =
          level.stream()
              .flatMap(
                  node ->
                      node instanceof SqlCall call ? call.getOperandList().stream() : Stream.of())
              .filter(Objects::nonNull)
              .toList();
    }
  }

  /** The items resolved so far. */
  record Resolved(List<FromColumns.Attribute> items) implements Aliases {
    @Override
    public List<String> names() {
      return Lists.transform(items, FromColumns.Attribute::name);
    }

    @Override
    public BoundExpression term(int index) {
      return items.get(index).term();
    }
  }

  /** For an ON clause, which comes before the select list: an item is resolved if it is named. */
  final class Written implements Aliases {
    private static final int MAX_LINKS = 20;

    private final List<SqlCall> items;
    private final ExpressionBinder expressions;
    private final Map<Integer, BoundExpression> resolved;

    /** How many aliases have led here. */
    private final int links;

    public Written(List<SqlNode> selectList, ExpressionBinder expressions) {
      this(
          selectList.stream()
              .filter(item -> item.getKind() == SqlKind.AS)
              .map(SqlCall.class::cast)
              .toList(),
          expressions,
          new HashMap<>(),
          0);
    }

    private Written(
        List<SqlCall> items,
        ExpressionBinder expressions,
        Map<Integer, BoundExpression> resolved,
        int links) {
      this.links = links;
      this.items = items;
      this.expressions = expressions;
      this.resolved = resolved;
    }

    @Override
    public List<String> names() {
      return Lists.transform(items, item -> item.<SqlIdentifier>operand(1).getSimple());
    }

    @Override
    public BoundExpression term(int index) {
      BoundExpression term = resolved.get(index);
      if (term == null) {
        if (links == MAX_LINKS) {
          throw LIMIT_EXCEEDED.error("ON can follow a chain of at most %d aliases.", MAX_LINKS);
        }
        Aliases earlier = new Written(items.subList(0, index), expressions, resolved, links + 1);
        term = expressions.withAliases(earlier).resolve(items.get(index).operand(0));
        resolved.put(index, term);
      }
      if (term.has(BoundExpression.Trait.VOLATILE)) {
        throw NOT_SUPPORTED.error(
            "The alias of a random or sequence value is not supported in ON.");
      }
      return term;
    }
  }
}
