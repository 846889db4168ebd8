package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.name.ReservedWords;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.LiteralRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code INSERT [OVERWRITE] INTO name [(columns)] VALUES rows} when every value is a literal
 * or a parameter. Tests and seeds send such statements by the thousand, each with new text, so this
 * builds no tree and loads no Calcite class. It reports no syntax errors: at anything else it gives
 * up, and the grammar has its turn.
 */
final class InsertScanner {
  private static final int MOST_DIGITS_OF_A_LONG = 18;

  /** Stands for what is not a literal, since null stands for NULL. */
  private static final Object OTHER = new Object();

  private final Lexer lexer;
  private final ParameterNumbering parameters;
  private final List<@Nullable Object> entries = new ArrayList<>();
  private int[] places = new int[64];

  private InsertScanner(String sql, ParameterNumbering parameters) {
    this.lexer = new Lexer(sql);
    this.parameters = parameters;
    lexer.next();
  }

  /** The statement, or null if it is of any other form. */
  static Dml.@Nullable InsertValues scan(String sql, ParameterNumbering parameters) {
    return new InsertScanner(sql, parameters).statement();
  }

  private Dml.@Nullable InsertValues statement() {
    if (!accept("INSERT")) {
      return null;
    }
    boolean overwrite = accept("OVERWRITE");
    List<Name> table = accept("INTO") ? names('.') : null;
    if (table == null) {
      return null;
    }
    List<Name> columns = List.of();
    if (accept('(')) {
      columns = names(',');
      if (columns == null || !accept(')')) {
        return null;
      }
    }
    int width = accept("VALUES") ? row() : 0;
    while (width > 0 && accept(',')) {
      width = row() == width ? width : 0;
    }
    accept(';');
    if (width == 0
        || lexer.kind() != Lexer.Kind.END
        || entries.size() / width > StatementLimits.ROWS_OF_VALUES) {
      return null;
    }
    ObjectName name =
        new ObjectName.Written(new QualifiedName(Name.texts(table)), table.get(0).position());
    return new Dml.InsertValues(
        name, overwrite, List.copyOf(columns), new LiteralRows(width, entries, places));
  }

  private @Nullable List<Name> names(char separator) {
    List<Name> names = new ArrayList<>();
    do {
      boolean isWord = lexer.kind() == Lexer.Kind.WORD;
      if (!isWord && lexer.kind() != Lexer.Kind.QUOTED_NAME) {
        return null;
      }
      String name = lexer.value();
      if (isWord && ReservedWords.contains(name)) {
        return null;
      }
      names.add(new Name(name, lexer.position()));
      lexer.next();
    } while (accept(separator));
    return names;
  }

  /** Reads a row and gives its width, or 0 if it is not one of literals. */
  private int row() {
    int before = entries.size();
    if (!accept('(')) {
      return 0;
    }
    do {
      notePlace();
      Object entry = entry();
      if (entry == OTHER) {
        return 0;
      }
      entries.add(entry);
    } while (accept(','));
    return accept(')') ? entries.size() - before : 0;
  }

  private void notePlace() {
    int at = 2 * entries.size();
    if (at == places.length) {
      places = Arrays.copyOf(places, 2 * at);
    }
    places[at] = lexer.line();
    places[at + 1] = lexer.column();
  }

  private @Nullable Object entry() {
    if (accept('-')) {
      // A cast binds tighter than the sign, so a cast after this is left to the grammar.
      return number(true);
    }
    Object literal = literal();
    if (literal == OTHER || literal instanceof LiteralRows.Typed || !accept("::")) {
      return literal;
    }
    // Only the types that have literals are taken here, since none of them is a keyword.
    String type = lexer.kind() == Lexer.Kind.WORD ? take(lexer.value()) : "";
    return TypeWords.startsLiteral(type)
        ? new LiteralRows.Typed(literal, TypeName.of(type))
        : OTHER;
  }

  private @Nullable Object literal() {
    return switch (lexer.kind()) {
      case STRING -> take(lexer.value());
      case INTEGER, DECIMAL -> number(false);
      case WORD -> word();
      default -> parameter();
    };
  }

  private Object number(boolean negative) {
    if (lexer.kind() == Lexer.Kind.INTEGER
        && lexer.end() - lexer.start() <= MOST_DIGITS_OF_A_LONG) {
      return take(negative ? -lexer.longValue() : lexer.longValue());
    }
    if (lexer.kind() != Lexer.Kind.INTEGER && lexer.kind() != Lexer.Kind.DECIMAL) {
      return OTHER;
    }
    BigDecimal exact = Numbers.exact(Numbers.decimal(lexer.value(), lexer.position()));
    return exact == null ? OTHER : take(negative ? exact.negate() : exact);
  }

  private @Nullable Object word() {
    if (accept("NULL")) {
      return null;
    }
    if (lexer.is("TRUE") || lexer.is("FALSE")) {
      return take(lexer.is("TRUE"));
    }
    String type = take(lexer.value());
    return TypeWords.startsLiteral(type) && lexer.kind() == Lexer.Kind.STRING
        ? new LiteralRows.Typed(take(lexer.value()), TypeName.of(type))
        : OTHER;
  }

  private Object parameter() {
    if (lexer.is('?')) {
      return take(new LiteralRows.Parameter(parameters.next(lexer.position())));
    }
    return accept(':') && lexer.kind() == Lexer.Kind.INTEGER
        ? take(new LiteralRows.Parameter(parameters.numbered(lexer.value(), lexer.position())))
        : OTHER;
  }

  /** Moves past the token that gave this value. */
  private <T> T take(T value) {
    lexer.next();
    return value;
  }

  private boolean accept(char symbol) {
    return lexer.is(symbol) && take(true);
  }

  private boolean accept(String spelling) {
    return lexer.is(spelling) && take(true);
  }
}
