package dev.varve.sql.internal.parser;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.name.ReservedWords;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.number.NumberText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.jspecify.annotations.Nullable;

/**
 * A statement with some literals taken out as parameters, so that statements which differ only in
 * those are parsed and planned once.
 *
 * <p>A literal is taken out only where a parameter of its type means the same: as the right operand
 * of a comparison, of arithmetic or of SET. Equal literals become one parameter, or all stay, since
 * GROUP BY must still find its expressions. Blanks pad each marker, so errors keep their places.
 *
 * @param titles for each result column that is named by a text with a marker, its real name
 */
public record StatementTemplate(
    Statement statement, List<Value> literals, Map<String, String> titles) {
  private static final int MAX_LENGTH = 1 << 16;

  private static final ImmutableSet<String> VERBS =
      ImmutableSet.of("SELECT", "WITH", "INSERT", "UPDATE", "DELETE", "MERGE");
  private static final ImmutableSet<String> COMPARISONS =
      ImmutableSet.of("=", "<>", "!=", "<", "<=", ">", ">=");
  private static final ImmutableSet<String> ARITHMETIC = ImmutableSet.of("+", "-", "*", "/", "%");
  private static final CharMatcher OPERATORS = CharMatcher.anyOf("=<>+-*/%");
  private static final ImmutableSet<String> ENDS_OF_TEXT = ImmutableSet.of(",", ")", ";", "::");

  private static final TextCache<Optional<StatementTemplate>> BY_TEXT = new TextCache<>(1 << 20);

  /** A literal, with its place in the text. */
  private record Literal(Value value, int start, int end) {}

  /** Empty if no literal can be taken out, and for text that does not parse. */
  public static Optional<StatementTemplate> of(String sql) {
    if (sql.length() > MAX_LENGTH) {
      return Optional.empty();
    }
    Optional<StatementTemplate> known = BY_TEXT.get(sql);
    if (known == null) {
      Lexer lexer = new Lexer(sql);
      String verb = lexer.next() == Lexer.Kind.WORD ? lexer.value() : "";
      if (!VERBS.contains(verb) || (verb.equals("INSERT") && insertsValues(sql))) {
        return Optional.empty();
      }
      try {
        known = parse(sql, removable(lexer));
      } catch (SqlError e) {
        known = Optional.empty(); // Parsing the statement as written reports it.
      }
      BY_TEXT.put(sql, known);
    }
    return known;
  }

  /** Such a statement has a quicker way of its own. */
  private static boolean insertsValues(String sql) {
    Lexer lexer = new Lexer(sql);
    do {
      lexer.next();
    } while (lexer.kind() != Lexer.Kind.END && !lexer.is("VALUES") && !lexer.is("SELECT"));
    return lexer.is("VALUES");
  }

  /** The literals after the lexer's token that can be taken out, in order. */
  private static List<Literal> removable(Lexer lexer) {
    // DELETE ... WHERE (1) < 20 empties a table, which it does only if it has no parameter.
    boolean needsColumn = lexer.is("DELETE");
    List<Literal> literals = new ArrayList<>();
    Set<Value> staying = new HashSet<>();
    boolean afterOperand = false;
    boolean afterColon = false;
    boolean afterStar = false;
    String operator = "";
    Value lastText = null;
    while (lexer.next() != Lexer.Kind.END) {
      String symbol = lexer.kind() == Lexer.Kind.SYMBOL ? lexer.value() : "";
      boolean isParameter =
          symbol.equals("?") || (afterColon && lexer.kind() == Lexer.Kind.INTEGER);
      boolean mayNameAnItemByItsText =
          lexer.kind() == Lexer.Kind.QUOTED_NAME && OPERATORS.matchesAnyOf(lexer.value());
      boolean mayReadColumnNames =
          lexer.is("OBJECT_CONSTRUCT")
              || lexer.is("OBJECT_CONSTRUCT_KEEP_NULL")
              || symbol.equals("{")
              || (afterStar && lexer.is("ILIKE"));
      if (isParameter || mayNameAnItemByItsText || mayReadColumnNames) {
        return List.of();
      }
      // A function, such as the + of an INTERVAL, may read a text literal to settle its type.
      if (lastText != null && !symbol.isEmpty() && !ENDS_OF_TEXT.contains(symbol)) {
        staying.add(lastText);
      }
      Value value = valueOf(lexer);
      lastText = lexer.kind() == Lexer.Kind.STRING ? value : null;
      if (value != null) {
        literals.add(new Literal(value, lexer.start(), lexer.end()));
        if (!meansTheSameAfter(operator, value)) {
          staying.add(value);
        }
      }
      operator = afterOperand ? symbol : "";
      afterColon = symbol.equals(":");
      afterStar = symbol.equals("*");
      afterOperand = isName(lexer) || (symbol.equals(")") && !needsColumn);
    }
    literals.removeIf(literal -> staying.contains(literal.value));
    return literals;
  }

  private static boolean meansTheSameAfter(String operator, Value value) {
    if (value.cell() instanceof String text) {
      // Beside a number, a text literal is the number that it spells.
      return COMPARISONS.contains(operator) && NumberText.parse(text) == null;
    }
    return COMPARISONS.contains(operator) || ARITHMETIC.contains(operator);
  }

  private static boolean isName(Lexer lexer) {
    return lexer.kind() == Lexer.Kind.QUOTED_NAME
        || (lexer.kind() == Lexer.Kind.WORD
            && !ReservedWords.contains(lexer.value())
            && !lexer.is("TRUE")
            && !lexer.is("FALSE"));
  }

  private static @Nullable Value valueOf(Lexer lexer) {
    return switch (lexer.kind()) {
      case STRING -> Value.of(lexer.value());
      case INTEGER, DECIMAL -> {
        BigDecimal exact = Numbers.exact(Numbers.decimal(lexer.value(), Position.START));
        yield exact == null ? null : Value.of(exact);
      }
      default -> null;
    };
  }

  private static Optional<StatementTemplate> parse(String sql, List<Literal> literals) {
    ListMultimap<Value, Literal> byValue = Multimaps.index(literals, Literal::value);
    List<Value> values = new ArrayList<>();
    char[] text = sql.toCharArray();
    for (Value value : byValue.keySet()) {
      String marker = ":" + (values.size() + 1);
      List<Literal> places = byValue.get(value);
      if (places.stream().allMatch(place -> fits(marker, sql.substring(place.start, place.end)))) {
        values.add(value);
        for (Literal place : places) {
          Arrays.fill(text, place.start, place.end, ' ');
          marker.getChars(0, marker.length(), text, place.start);
        }
      }
    }
    if (values.isEmpty()) {
      return Optional.empty();
    }
    String template = new String(text);
    Statement statement = Parser.parse(template);
    if (statement instanceof Statement.Query query) {
      return titles(query.query(), sql, template)
          .map(titles -> new StatementTemplate(statement, values, titles));
    }
    return statement instanceof Dml
        ? Optional.of(new StatementTemplate(statement, values, Map.of()))
        : Optional.empty();
  }

  /** Whether a marker can replace a literal and leave every later line and column as it is. */
  private static boolean fits(String marker, String literal) {
    return marker.length() <= literal.length()
        && literal
            .chars()
            .noneMatch(c -> c == '\n' || c == '\r' || Character.isSurrogate((char) c));
  }

  /** Only a literal shows that a column holds no NULL. */
  private static boolean needsLiterals(SqlNode item) {
    boolean isAggregate =
        SqlUtil.stripAs(item) instanceof FunctionCall call
            && Functions.aggregate(call.name()).isPresent();
    return !isAggregate
        && SyntaxTrees.nodes(item).stream().anyMatch(SqlDynamicParam.class::isInstance);
  }

  /** The real names of the items that have a marker and no alias; empty if one cannot be told. */
  private static Optional<Map<String, String>> titles(SqlNode query, String sql, String template) {
    Map<String, String> titles = new HashMap<>();
    String upper = Ascii.toUpperCase(template);
    for (SqlNode node : SyntaxTrees.nodes(query)) {
      if (node instanceof SqlSelect select
          && select.getSelectList().stream().anyMatch(StatementTemplate::needsLiterals)) {
        return Optional.empty();
      }
      if (node.getKind() != SqlKind.AS
          || !(((SqlCall) node).operand(1) instanceof SqlIdentifier alias)
          || !QueryBuilder.isTitle(alias, ((SqlCall) node).operand(0))
          || !alias.getSimple().contains(":")) {
        continue;
      }
      String title = alias.getSimple();
      int start = upper.indexOf(title);
      if (start < 0 || start != upper.lastIndexOf(title)) {
        return Optional.empty();
      }
      // The text ends with the last token that starts in it, which a marker may have shortened.
      Lexer tokens = new Lexer(sql.substring(start));
      do {
        tokens.next();
      } while (tokens.end() < title.length());
      titles.put(title, sql.substring(start, start + tokens.end()).toUpperCase(Locale.ROOT));
    }
    return Optional.of(titles);
  }
}
