package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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

  Collection<String> names();

  /** The items with the given name. */
  List<BoundExpression> named(String name);

  /** What a name stands for, or null. */
  default @Nullable BoundExpression find(String name) {
    BoundExpression found = null;
    for (BoundExpression term : named(name)) {
      if (term.node().nodeCount() > MAX_PARTS || term.depth() > MAX_DEPTH + 1) {
        throw LIMIT_EXCEEDED.error(
            "Written out, the alias %s has more than %,d parts or %d levels. Compute it in a"
                + " subquery or a CTE.",
            name, MAX_PARTS, MAX_DEPTH);
      }
      if (found != null && !found.node().equals(term.node())) {
        throw AMBIGUOUS_COLUMN.error(
            "The name %s is ambiguous: the select list has it twice.", name);
      }
      found = term;
    }
    return found;
  }

  /** The items resolved so far. */
  record Resolved(ListMultimap<String, BoundExpression> items) implements Aliases {
    @Override
    public Collection<String> names() {
      return items.keySet();
    }

    @Override
    public List<BoundExpression> named(String name) {
      return items.get(name);
    }
  }

  /** For an ON clause, which comes before the select list: an item is resolved if it is named. */
  final class Written implements Aliases {
    private static final int MAX_LINKS = 20;

    private final List<SqlCall> items;
    private final ExpressionBinder expressions;
    private final Map<Integer, BoundExpression> resolved;

    /** How many aliases are being resolved, one inside another. */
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
    public List<BoundExpression> named(String name) {
      List<String> names = names();
      return IntStream.range(0, items.size())
          .filter(index -> names.get(index).equals(name))
          .mapToObj(this::term)
          .toList();
    }

    private BoundExpression term(int index) {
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
