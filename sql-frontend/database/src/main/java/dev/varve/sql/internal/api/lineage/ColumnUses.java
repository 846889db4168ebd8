package dev.varve.sql.internal.api.lineage;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.TypeCast;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/**
 * What some statements do with each column: the types that they give it, the constants that they
 * test it for, and whether they join, partition or order by it. These are hints, found by name.
 */
public final class ColumnUses {
  private static final Pattern CONVERTS =
      Pattern.compile(
          "(?:TRY_)?(?:TO_|AS_)?(TIMESTAMP(?:_[NL]?TZ)?|DATE|NUMBER|NUMERIC|DECIMAL|INTEGER|DOUBLE|BOOLEAN)");

  private final Origins origins;
  private final ColumnInputs inputs;
  private final Map<ColumnPath, ColumnUse> uses = new LinkedHashMap<>();
  private final boolean insertsAtRandom;

  /** The statements inside these must be listed too. */
  public ColumnUses(List<Outline> outlines) {
    origins = new Origins(outlines);
    inputs = new ColumnInputs(outlines, origins);
    outlines.forEach(outline -> outline.nodes(SqlCall.class).forEach(this::addCall));
    outlines.forEach(outline -> addStatement(outline.statement));
    insertsAtRandom =
        outlines.stream()
            .anyMatch(
                one ->
                    one.onlyAdds()
                        && !one.addsASample()
                        && !one.reads().isEmpty()
                        && one.drawsAtRandom());
  }

  /** Whether an INSERT from one table into another calls RANDOM. */
  public boolean insertsAtRandom() {
    return insertsAtRandom;
  }

  public ColumnUse of(ColumnPath path) {
    return uses.getOrDefault(path, new ColumnUse());
  }

  /** The paths into a column that are read, without those that only lead to others. */
  public List<ColumnPath> pathsInto(String column) {
    List<ColumnPath> all = uses.keySet().stream().filter(ColumnPath.of(column)::holds).toList();
    return all.stream().filter(path -> all.stream().noneMatch(path::holds)).toList();
  }

  /** How the statements fill each column. */
  public ColumnInputs inputs() {
    return inputs;
  }

  private void note(Set<ColumnPath> paths, Consumer<ColumnUse> fact) {
    paths.forEach(path -> fact.accept(uses.computeIfAbsent(path, unused -> new ColumnUse())));
  }

  private void addStatement(Statement statement) {
    if (statement instanceof Ddl.CreateTable create) {
      for (ColumnDefinition column : create.elements().columns()) {
        if (column.type() != null) {
          convert(origins.of(column.name().text()), column.type(), null);
        }
      }
    } else if (statement instanceof Dml.Merge merge) {
      join(merge.on());
    } else if (statement instanceof Apply apply) {
      partition(Name.texts(apply.keys()).stream().map(origins::of).toList());
      if (apply instanceof Apply.Changes changes) {
        order(changes.sequence());
      }
    } else if (statement instanceof Snapshot.Create snapshot) {
      partition(columnsIn(snapshot, "UNIQUE_KEY"));
      columnsIn(snapshot, "UPDATED_AT").forEach(paths -> note(paths, use -> use.orderings++));
    }
  }

  private List<Set<ColumnPath>> columnsIn(Snapshot.Create snapshot, String option) {
    return snapshot.options().find(option).stream()
        .flatMap(found -> found.texts().stream())
        .map(name -> origins.of(name.toUpperCase(Locale.ROOT)))
        .toList();
  }

  private void addCall(SqlCall call) {
    List<SqlNode> operands = SyntaxTrees.children(call);
    Examples.passing(call)
        .filter(found -> !found.values().isEmpty())
        .ifPresent(
            found -> note(origins.of(found.tested()), use -> use.examples.addAll(found.values())));
    if (call instanceof TypeCast cast) {
      convert(origins.of(cast.value()), cast.type(), null);
    } else if (call instanceof FunctionCall function) {
      addFunction(function);
    } else if (call instanceof SqlCase choice && choice.getValueOperand() != null) {
      choice.getWhenOperands().forEach(when -> test(List.of(choice.getValueOperand(), when)));
    } else if (call instanceof SqlWindow window) {
      partition(window.getPartitionList().stream().map(origins::of).toList());
      order(List.copyOf(window.getOrderList()));
    } else if (call instanceof SqlOrderBy ordered && ordered.fetch != null) {
      order(List.copyOf(ordered.orderList));
    } else if (call instanceof SqlJoin join && join.getCondition() instanceof SqlNodeList using) {
      using.forEach(column -> equate(column, column));
    } else if (call instanceof SqlJoin join && join.getCondition() != null) {
      join(join.getCondition());
    } else {
      switch (call.getKind()) {
        case EQUALS, IN, NOT_IN -> equate(operands.get(0), operands.get(1));
        case NOT_EQUALS, IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM -> contrast(operands);
        case IS_NULL, IS_NOT_NULL ->
            note(origins.nearest(operands.get(0)), use -> use.nullTested = true);
        case LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL, BETWEEN -> {
          if (operands.stream().noneMatch(SqlLiteral.class::isInstance)) {
            operands.forEach(operand -> note(origins.of(operand), use -> use.ranged = true));
            Set<ColumnPath> bounds = origins.of(operands.get(1));
            note(
                Sets.difference(origins.of(operands.get(0)), bounds),
                use -> use.bounds.addAll(bounds));
          }
        }
        default -> {}
      }
    }
  }

  private void addFunction(FunctionCall call) {
    List<SqlNode> arguments = call.arguments();
    note(origins.of(call), use -> {});
    Matcher converts = CONVERTS.matcher(call.name());
    if (converts.matches() && !arguments.isEmpty()) {
      convert(origins.of(arguments.get(0)), TypeName.of(converts.group(1)), formatIn(arguments));
    } else if (call.name().matches("M(AX|IN)_BY") && arguments.size() > 1) {
      order(arguments.subList(1, 2));
    } else if (call.name().equals("MAX") && arguments.size() == 1) {
      note(origins.of(call), use -> use.ranged = true);
    } else if (call.name().equals("EQUAL_NULL")) {
      contrast(arguments);
    } else if (call.name().matches("I?LIKE|STARTSWITH")) {
      test(arguments.stream().filter(one -> !hasInnerWildcard(one)).toList());
    } else if (call.name().equals("DECODE")) {
      for (int i = 1; i < arguments.size() - 1; i += 2) {
        test(List.of(arguments.get(0), arguments.get(i)));
      }
    }
  }

  /** The second argument, or for a count that is divided by a power of ten, its exponent. */
  private static @Nullable String formatIn(List<SqlNode> arguments) {
    SqlNode value = arguments.get(0) instanceof TypeCast cast ? cast.value() : arguments.get(0);
    if (value instanceof FunctionCall quotient && quotient.name().equals("/")) {
      return constant(quotient.arguments().get(1))
          .map(divisor -> String.valueOf(divisor.toString().length() - 1))
          .orElse(null);
    }
    return arguments.size() < 2
        ? null
        : constant(arguments.get(1)).map(Object::toString).orElse(null);
  }

  private void convert(Set<ColumnPath> paths, TypeName name, @Nullable String format) {
    SqlType type = SqlType.named(name.name(), name.arguments());
    note(paths, use -> use.conversions.add(new ColumnUse.Conversion(type, format)));
  }

  private void equate(SqlNode left, SqlNode right) {
    test(
        right instanceof SqlNodeList list
            ? Lists.asList(left, list.toArray(SqlNode[]::new))
            : List.of(left, right));
    Set<ColumnPath> first = origins.of(left);
    Set<ColumnPath> second = origins.of(right);
    if (!first.isEmpty() && !second.isEmpty()) {
      note(first, use -> use.partners.addAll(second));
      note(second, use -> use.partners.addAll(first));
      note(Sets.union(first, second), use -> use.equations++);
    }
  }

  private void join(SqlNode condition) {
    Set<ColumnPath> all =
        SyntaxTrees.nodes(condition).stream()
            .flatMap(node -> origins.of(node).stream())
            .collect(toSet());
    note(all, use -> use.joins.add(all));
  }

  private void contrast(List<SqlNode> operands) {
    test(operands);
    if (operands.stream().noneMatch(one -> origins.of(one).isEmpty())) {
      operands.forEach(one -> note(origins.of(one), use -> use.contrasted = true));
    }
  }

  private static boolean hasInnerWildcard(SqlNode pattern) {
    return constant(pattern).filter(text -> text.toString().contains("%")).isPresent();
  }

  /** Notes the constants among some operands for the others. */
  private void test(List<SqlNode> operands) {
    List<Object> constants = operands.stream().flatMap(node -> constant(node).stream()).toList();
    operands.forEach(node -> note(origins.of(node), use -> use.constants.addAll(constants)));
  }

  private void partition(List<Set<ColumnPath>> keys) {
    Set<ColumnPath> all = keys.stream().flatMap(Set::stream).collect(toSet());
    note(all, use -> use.partitions.add(all));
  }

  private void order(List<SqlNode> keys) {
    for (int i = 0; i < keys.size(); i++) {
      note(origins.of(keys.get(i)), i == 0 ? use -> use.orderings++ : use -> use.breaksTies = true);
    }
  }

  static Optional<Object> constant(SqlNode node) {
    if (node instanceof SqlCharStringLiteral text) {
      return Optional.of(text.getValueAs(String.class).replaceFirst("%$", ""));
    }
    return node instanceof SqlNumericLiteral number
        ? Optional.of(number.getValueAs(BigDecimal.class))
        : Optional.empty();
  }
}
