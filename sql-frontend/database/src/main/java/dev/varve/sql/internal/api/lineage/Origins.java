package dev.varve.sql.internal.api.lineage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.syntax.query.TypeCast;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.MergeClause;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Follows a value back through aliases, inserts and functions that keep its meaning, to the columns
 * and JSON paths that it may come from. It goes by names alone and ignores scopes, so it may find
 * too much. Experiments must confirm what it suggests.
 */
final class Origins {
  private static final Pattern KEEPS_FIRST =
      Pattern.compile(
          "(TRY_)?TO_\\w+|AS_\\w+|(TRY_)?PARSE_JSON|UPPER|LOWER|INITCAP|[LR]?TRIM|LEFT|SUBSTR(ING)?"
              + "|REPLACE|NULLIF|M(AX|IN)(_BY)?|LEAD|LAG|(FIRST|LAST|ANY)_VALUE|DATE|STRIP_NULL_VALUE|/");
  private static final Pattern KEEPS_LAST =
      Pattern.compile("DATE_TRUNC|(DATE|TIMESTAMP)ADD|CONVERT_TIMEZONE");
  private static final Pattern KEEPS_ANY = Pattern.compile("COALESCE|NVL|IFNULL|GREATEST|LEAST");
  private static final Pattern STEPS_IN =
      Pattern.compile("GET|GET_PATH|GET_IGNORE_CASE|JSON_EXTRACT_PATH_TEXT");

  /** What is given each name, as an alias or by a write. */
  private final ListMultimap<String, SqlNode> definitions = ArrayListMultimap.create();

  private final Map<String, List<Name>> columnsByTable = new HashMap<>();
  private final Map<String, Set<ColumnPath>> byName = new HashMap<>();

  /** The column that each {@code $1} stands for, which differs from statement to statement. */
  private final IdentityHashMap<SqlIdentifier, String> positions = new IdentityHashMap<>();

  Origins(List<Outline> outlines) {
    for (Outline outline : outlines) {
      outline
          .nodes(SqlCall.class)
          .filter(call -> call.getKind() == SqlKind.AS && call.operand(1) instanceof SqlIdentifier)
          .forEach(as -> definitions.put(last(as.operand(1)), as.operand(0)));
      addWrites(outline);
      addPositions(outline);
      outline
          .nodes(FunctionCall.class)
          .filter(call -> call.name().equals("FLATTEN"))
          .forEach(this::addElements);
    }
  }

  Set<ColumnPath> of(String name) {
    Set<ColumnPath> found = byName.get(name);
    if (found == null) {
      // While its definitions are followed, a name stands for itself alone.
      byName.put(name, Set.of(ColumnPath.of(name)));
      found = new LinkedHashSet<>(List.of(ColumnPath.of(name)));
      found.addAll(of(definitions.get(name)));
      byName.put(name, found);
    }
    return found;
  }

  Set<ColumnPath> of(SqlNode node) {
    if (node instanceof SqlIdentifier identifier) {
      return of(positions.getOrDefault(identifier, last(identifier)));
    } else if (node instanceof TypeCast cast) {
      return of(cast.value());
    } else if (node instanceof FunctionCall call) {
      return call.arguments().isEmpty() ? Set.of() : ofCall(call.name(), call.arguments());
    } else if (node instanceof SqlCase choice) {
      List<SqlNode> results = new ArrayList<>(choice.getThenOperands());
      results.add(requireNonNull(choice.getElseOperand()));
      return of(results);
    } else if (node instanceof SqlSelect select) {
      return of(List.<SqlNode>copyOf(select.getSelectList()));
    } else if (node instanceof SqlNodeList list) {
      return of(List.<SqlNode>copyOf(list));
    }
    return switch (node.getKind()) {
      case AS, OVER, DESCENDING, NULLS_FIRST, NULLS_LAST -> of(SyntaxTrees.children(node).get(0));
      case ROW -> of(SyntaxTrees.children(node));
      default -> Set.of();
    };
  }

  /** The column of that very name, or the JSON paths that it stands for. */
  Set<ColumnPath> nearest(SqlNode node) {
    String name = node instanceof SqlIdentifier identifier ? last(identifier) : "";
    return Sets.filter(of(node), path -> !path.keys().isEmpty() || path.column().equals(name));
  }

  /** Whether a name is given, directly or through other names, an expression that passes a test. */
  boolean isGiven(String name, Predicate<SqlNode> test) {
    return isGiven(name, test, new HashSet<>());
  }

  private boolean isGiven(String name, Predicate<SqlNode> test, Set<String> seen) {
    return seen.add(name)
        && definitions.get(name).stream()
            .anyMatch(
                value ->
                    test.test(value)
                        || (value instanceof SqlIdentifier other
                            && isGiven(last(other), test, seen)));
  }

  private Set<ColumnPath> of(List<SqlNode> nodes) {
    Set<ColumnPath> all = new LinkedHashSet<>();
    nodes.forEach(node -> all.addAll(of(node)));
    return all;
  }

  private Set<ColumnPath> ofCall(String function, List<SqlNode> arguments) {
    SqlNode last = arguments.get(arguments.size() - 1);
    if (STEPS_IN.matcher(function).matches() && last instanceof SqlCharStringLiteral literal) {
      String text = literal.getValueAs(String.class);
      List<String> keys =
          function.equals("GET") ? List.of(text) : Splitter.on('.').splitToList(text);
      Set<ColumnPath> inner = new LinkedHashSet<>();
      of(arguments.get(0)).forEach(path -> inner.add(path.then(keys)));
      return inner;
    } else if (KEEPS_FIRST.matcher(function).matches()) {
      return of(arguments.get(0));
    } else if (KEEPS_LAST.matcher(function).matches()) {
      return of(last);
    } else if (function.equals("IFF")) {
      return of(arguments.subList(1, arguments.size()));
    }
    return KEEPS_ANY.matcher(function).matches() ? of(arguments) : Set.of();
  }

  private void addWrites(Outline outline) {
    Statement statement = outline.statement;
    String table = outline.subjects().stream().map(QualifiedName::last).findFirst().orElse("");
    if (statement instanceof Ddl.CreateTable create) {
      columnsByTable.put(
          table, Lists.transform(create.elements().columns(), ColumnDefinition::name));
    } else if (statement instanceof Dml.Insert insert) {
      SqlNode query = insert.query() instanceof SqlWith with ? with.body : insert.query();
      if (query instanceof SqlSelect select) {
        addRow(table, insert.columns(), List.copyOf(select.getSelectList()));
      }
    } else if (statement instanceof Copy.FromStage copy) {
      addRow(table, copy.columns(), copy.transform());
    } else if (statement instanceof Dml.Update update) {
      update.assignments().forEach(one -> definitions.put(one.column().text(), one.value()));
    } else if (statement instanceof Dml.Merge merge) {
      for (MergeClause clause : merge.clauses()) {
        if (clause instanceof MergeClause.Insert insert) {
          addRow(table, insert.columns(), insert.values());
        }
      }
    }
  }

  /** Lets VALUE stand for an element of the array that is flattened. */
  private void addElements(FunctionCall flatten) {
    SqlNode array = Iterables.getFirst(flatten.arguments(), flatten.namedArguments().get("INPUT"));
    if (array != null) {
      SqlNode element = SqlLiteral.createCharString(ColumnPath.ELEMENT, SqlParserPos.ZERO);
      definitions.put("VALUE", FunctionCall.of("GET", SqlParserPos.ZERO, array, element));
    }
  }

  /** Lets {@code $1} stand for the first column, in a statement that reads one table. */
  private void addPositions(Outline outline) {
    List<SqlIdentifier> numbered =
        outline.nodes(SqlIdentifier.class).filter(one -> last(one).startsWith("$")).toList();
    if (!numbered.isEmpty() && outline.reads().size() == 1) {
      List<Name> columns = columnsByTable.getOrDefault(outline.reads().get(0).last(), List.of());
      for (int i = 0; i < columns.size(); i++) {
        for (SqlIdentifier name : numbered) {
          if (last(name).equals("$" + (i + 1))) {
            positions.put(name, columns.get(i).text());
          }
        }
      }
    }
  }

  /** A star gives an unknown number of values, so those after it are counted from the end. */
  private void addRow(String table, List<Name> listed, List<SqlNode> values) {
    List<Name> columns = listed.isEmpty() ? columnsByTable.getOrDefault(table, listed) : listed;
    int star = Iterables.indexOf(values, Star.class::isInstance);
    int spread = columns.size() - values.size();
    if (spread == 0
        || (spread > 0 && values.stream().filter(Star.class::isInstance).count() == 1)) {
      for (int i = 0; i < values.size(); i++) {
        definitions.put(columns.get(i > star ? i + spread : i).text(), values.get(i));
      }
    }
  }

  static String last(SqlIdentifier identifier) {
    return identifier.names.get(identifier.names.size() - 1);
  }
}
