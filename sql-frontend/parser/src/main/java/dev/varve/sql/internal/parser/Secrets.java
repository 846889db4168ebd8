package dev.varve.sql.internal.parser;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * Blanks out the credentials in SQL text, which Varve has no use for. Text passes through here
 * before it is parsed, so that no definition, cache or message can hold one.
 */
public final class Secrets {
  private static final Set<String> CLAUSES = Set.of("CREDENTIALS", "ENCRYPTION");
  private static final Pattern MENTION =
      Pattern.compile("CREDENTIALS|ENCRYPTION", Pattern.CASE_INSENSITIVE);

  private Secrets() {}

  /**
   * The text with asterisks for each value in {@code CREDENTIALS = (name = value ...)} and in
   * {@code ENCRYPTION = (...)}. Every other character keeps its place.
   */
  public static String hide(String sql) {
    if (!MENTION.matcher(sql).find()) {
      return sql;
    }
    char[] text = sql.toCharArray();
    hide(sql, 0, text);
    return new String(text);
  }

  private static void hide(String sql, int offset, char[] text) {
    Lexer lexer = new Lexer(sql);
    boolean bodyFollows = false;
    boolean holdsFiles = false;
    while (lexer.next() != Lexer.Kind.END) {
      if (bodyFollows && lexer.kind() == Lexer.Kind.STRING) {
        if (sql.charAt(lexer.start()) == '$') {
          hide(lexer.value(), offset + lexer.start() + 2, text);
        } else {
          int start = lexer.start() + 1;
          hideInQuotes(sql.substring(start, lexer.end() - 1), offset + start, text);
        }
      }
      bodyFollows = lexer.is("AS") || lexer.is("IMMEDIATE");
      holdsFiles = !lexer.is(';') && (holdsFiles || lexer.is("STAGE") || lexer.is("COPY"));
      if (holdsFiles
          && lexer.kind() == Lexer.Kind.WORD
          && CLAUSES.contains(lexer.value())
          && (lexer.precedes('=') || lexer.precedes('('))) {
        hideValues(lexer, offset, text);
      }
    }
  }

  /** For a body as it is written between single quotes, where an escape takes two characters. */
  private static void hideInQuotes(String written, int offset, char[] text) {
    StringBuilder body = new StringBuilder();
    int[] starts = new int[written.length() + 1];
    int at = 0;
    while (at < written.length()) {
      char c = written.charAt(at++);
      if (c == '\\' || c == '\'') {
        char escaped = written.charAt(at++);
        c = "nrt".indexOf(escaped) < 0 ? escaped : '\n';
      }
      starts[body.append(c).length()] = at;
    }
    String hidden = hide(body.toString());
    for (int i = 0; i < hidden.length(); i++) {
      if (hidden.charAt(i) != body.charAt(i)) {
        blank(text, offset + starts[i], offset + starts[i + 1]);
      }
    }
  }

  /** Hides the values up to the closing parenthesis, if the clause starts as a list of options. */
  private static void hideValues(Lexer lexer, int offset, char[] text) {
    lexer.next();
    if (lexer.is('=')) {
      lexer.next();
    }
    if (!lexer.is('(') || lexer.next() != Lexer.Kind.WORD || !lexer.precedes('=')) {
      return;
    }
    while (lexer.next() != Lexer.Kind.END && !lexer.is(')') && !lexer.is(';')) {
      int start = offset + lexer.start();
      int end = offset + lexer.end();
      switch (lexer.kind()) {
        case STRING, QUOTED_NAME -> {
          int quote = text[start] == '$' ? 2 : 1;
          blank(text, start + quote, end - quote);
        }
        case UNCLOSED -> blank(text, start + 2, end);
        default -> {}
      }
    }
  }

  private static void blank(char[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      text[i] = text[i] == '\n' || text[i] == '\r' ? text[i] : '*';
    }
  }
}
