package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds the statements in a text that holds several. */
public final class Script {
  /** One statement, from its first token to its last, without the semicolon. */
  public record Part(String text, Position start) {}

  /** One token as it is written, and the index of its first character. */
  public record Token(String text, int offset, Position start) {}

  private static final List<String> TRANSACTION_WORDS = List.of("WORK", "TRANSACTION", "NAME", ";");
  private static final List<String> BRANCH_STARTS = List.of("THEN", "ELSE", "DO", "LOOP", "REPEAT");
  private static final List<String> INNER_BLOCK_ENDS =
      List.of("IF", "FOR", "WHILE", "LOOP", "REPEAT");

  private final String text;
  private final Lexer lexer;
  private final List<Part> parts = new ArrayList<>();
  private boolean complete;

  private Script(String text) {
    this.text = text;
    this.lexer = new Lexer(text);
    lexer.next();
    while (lexer.kind() != Lexer.Kind.END) {
      complete = lexer.is(';');
      if (complete) {
        lexer.next();
      } else {
        readStatement();
      }
    }
  }

  /**
   * The statements in order, without empty ones. This never fails: an unclosed quote or comment
   * runs to the end, and is reported when its statement is parsed.
   */
  public static List<Part> split(String script) {
    return Collections.unmodifiableList(new Script(script).parts);
  }

  /** Whether the text ends with a semicolon that closes a statement, so a shell can run it. */
  public static boolean isComplete(String script) {
    return new Script(script).complete;
  }

  /** The tokens of any text, without comments. */
  public static List<Token> tokens(String text) {
    List<Token> tokens = new ArrayList<>();
    Lexer lexer = new Lexer(text);
    while (lexer.next() != Lexer.Kind.END) {
      tokens.add(
          new Token(text.substring(lexer.start(), lexer.end()), lexer.start(), lexer.position()));
    }
    return tokens;
  }

  /** Whether there is nothing but blanks, comments and semicolons. */
  static boolean isEmpty(String script) {
    Lexer lexer = new Lexer(script);
    do {
      lexer.next();
    } while (lexer.is(';'));
    return lexer.kind() == Lexer.Kind.END;
  }

  /** Reads up to a semicolon that is outside every BEGIN ... END and CASE ... END step. */
  private void readStatement() {
    int start = lexer.start();
    Position position = lexer.position();
    boolean mayHaveBody = lexer.is("CREATE") || lexer.is("ALTER");
    boolean atStatementStart = true;
    boolean atBranchStart = false;
    boolean afterEnd = false;
    boolean afterReturns = false;
    boolean declaring = false;
    int openBlocks = 0;
    int openCaseExpressions = 0;
    int end;
    do {
      boolean atStep = atStatementStart || atBranchStart;
      boolean begins = atStep && lexer.is("BEGIN");
      boolean ends = atStatementStart && openBlocks > 0 && lexer.is("END");
      if (lexer.is("CASE") && atStep && openBlocks > 0) {
        openBlocks++;
      } else if (lexer.is("CASE") && !afterEnd) {
        openCaseExpressions++;
      } else if (lexer.is(';') || (lexer.is("END") && openCaseExpressions > 0)) {
        openCaseExpressions = lexer.is(';') ? 0 : openCaseExpressions - 1;
      }
      declaring |= atStatementStart && lexer.is("DECLARE");
      atStatementStart = begins || lexer.is(';') || (mayHaveBody && lexer.is("AS"));
      atBranchStart = openBlocks > 0 && openCaseExpressions == 0 && isAny(BRANCH_STARTS);
      // Once a query has begun, AS introduces an alias, which may well be called "begin".
      mayHaveBody &=
          !lexer.is("SELECT") && !lexer.is("VIEW") && (afterReturns || !lexer.is("TABLE"));
      afterEnd = ends;
      afterReturns = lexer.is("RETURNS");
      end = lexer.end();
      lexer.next();
      if (begins && !continuesTransactionStart()) {
        openBlocks++;
        declaring = false;
      } else if (ends && !isAny(INNER_BLOCK_ENDS)) {
        openBlocks--;
      }
    } while (lexer.kind() != Lexer.Kind.END && (openBlocks > 0 || declaring || !lexer.is(';')));
    parts.add(new Part(text.substring(start, end), position));
  }

  /** After BEGIN. In {@code BEGIN name := 1}, the word is a variable. */
  private boolean continuesTransactionStart() {
    return isAny(TRANSACTION_WORDS) && !lexer.precedes(':');
  }

  private boolean isAny(List<String> spellings) {
    return spellings.stream().anyMatch(lexer::is);
  }
}
