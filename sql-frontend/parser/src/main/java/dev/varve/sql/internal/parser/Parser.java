package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Parses Snowflake's dialect. Every method gives a result or throws {@link SqlError}. */
public final class Parser {
  private record Parsed(Statement statement, int parameterCount) {}

  private static final TextCache<Parsed> STATEMENTS = new TextCache<>(1 << 20);
  private static final TextCache<SqlNode> EXPRESSIONS = new TextCache<>(1 << 16);

  private Parser() {}

  /** One statement, which may end in a semicolon. The same text usually gives the same object. */
  public static Statement parse(String sql) {
    return parsed(sql).statement();
  }

  /** How many parameter values the statement needs. */
  public static int parameterCount(String sql) {
    return parsed(sql).parameterCount();
  }

  /** One expression. The same text usually gives the same object. */
  public static SqlNode parseExpression(String sql) {
    SqlNode known = EXPRESSIONS.get(sql);
    return known != null ? known : EXPRESSIONS.put(sql, open(sql).read(Grammar::WholeExpression));
  }

  /** A name such as {@code db.s."My table"}. Reserved words need no quotes in it. */
  public static QualifiedName parseName(String text) {
    Lexer lexer = new Lexer(text);
    List<String> parts = new ArrayList<>();
    do {
      lexer.next();
      if (parts.size() == 1 && lexer.is('.')) {
        parts.add("PUBLIC");
        lexer.next();
      }
      if (lexer.kind() != Lexer.Kind.WORD && lexer.kind() != Lexer.Kind.QUOTED_NAME) {
        throw notAName(text);
      }
      parts.add(lexer.value());
      lexer.next();
    } while (lexer.is('.'));
    if (lexer.kind() != Lexer.Kind.END) {
      throw notAName(text);
    }
    return new QualifiedName(parts);
  }

  private static SqlError notAName(String text) {
    return ErrorCode.SYNTAX_ERROR.error(
        "'%s' is not a name. A part with spaces or punctuation needs double quotes.", text);
  }

  private static Parsed parsed(String sql) {
    Parsed known = STATEMENTS.get(sql);
    if (known != null) {
      return known;
    }
    StatementLimits.checkLength(sql);
    ParameterNumbering parameters = new ParameterNumbering();
    Statement rows = InsertScanner.scan(sql, parameters);
    if (rows == null) {
      String harmless = Secrets.hide(sql);
      return STATEMENTS.put(harmless, byGrammar(harmless));
    }
    // Literal rows seldom come twice, and would only push out what is costly to parse and plan.
    Parsed parsed = new Parsed(rows, parameters.count());
    return parameters.count() == 0 ? parsed : STATEMENTS.put(sql, parsed);
  }

  private static Parsed byGrammar(String sql) {
    if (Script.isEmpty(sql)) {
      throw ErrorCode.EMPTY_STATEMENT.error("Empty SQL statement.");
    }
    Grammar grammar = open(sql);
    Statement statement = grammar.read(Grammar::WholeStatement);
    return new Parsed(statement, grammar.parameters.count());
  }

  private static Grammar open(String sql) {
    StatementLimits.checkLength(sql);
    return GrammarBase.open(sql, Position.START);
  }
}
