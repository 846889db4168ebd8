package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import java.util.Locale;

/**
 * A cursor over the tokens of SQL text. It allocates nothing until a token's text is asked for, and
 * never fails: an unclosed quote or comment is a token that runs to the end.
 */
final class Lexer {
  enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    BINARY_STRING,
    INTEGER,
    DECIMAL,
    VARIABLE,
    /** A location without quotes: {@code @stage/path} or {@code file:///path}. */
    STAGE_PATH,
    SYMBOL,
    UNCLOSED,
    END
  }

  private static final String[] LONG_SYMBOLS = {
    "::", "=>", "||", "<>", "!=", "<=", ">=", "->>", "->"
  };

  private final String sql;

  /** The same text. Until the JIT has optimized a loop, an array is much quicker to read. */
  private final char[] text;

  private Kind kind = Kind.END;
  private int start;
  private int end;

  // Lines are counted lazily, up to the start of the latest token whose place was asked for.
  private int counted;
  private int line;
  private int column;

  Lexer(String sql) {
    this(sql, Position.START);
  }

  /** A lexer for text that starts at the given place of a larger one. */
  Lexer(String sql, Position origin) {
    this.sql = sql;
    this.text = sql.toCharArray();
    this.line = origin.line();
    this.column = origin.column();
  }

  /** Moves to the next token. */
  Kind next() {
    start = end;
    kind = skipBlanks() ? scan() : until(-1, 0, Kind.UNCLOSED);
    return kind;
  }

  Kind kind() {
    return kind;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  int line() {
    countLines();
    return line;
  }

  /** Counted in code points. */
  int column() {
    countLines();
    return column;
  }

  Position position() {
    return new Position(line(), column());
  }

  boolean is(char symbol) {
    return kind == Kind.SYMBOL && end - start == 1 && text[start] == symbol;
  }

  /** Whether the token is this unquoted word, in any letter case, or this symbol. */
  boolean is(String spelling) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL)
        && end - start == spelling.length()
        && sql.regionMatches(true, start, spelling, 0, spelling.length());
  }

  /** Whether the token after this one is the symbol. The cursor stays where it is. */
  boolean precedes(char symbol) {
    Kind current = kind;
    int from = start;
    int to = end;
    next();
    boolean precedes = is(symbol);
    kind = current;
    start = from;
    end = to;
    return precedes;
  }

  /** What the token means: a word folded to upper case, quoted text decoded. */
  String value() {
    return switch (kind) {
      case WORD -> sql.substring(start, end).toUpperCase(Locale.ROOT);
      case VARIABLE -> sql.substring(start + 1, end).toUpperCase(Locale.ROOT);
      case QUOTED_NAME -> sql.substring(start + 1, end - 1).replace("\"\"", "\"");
      case BINARY_STRING -> sql.substring(start + 2, end - 1);
      case STRING -> isDollarQuoted() ? sql.substring(start + 2, end - 2) : decodedString();
      default -> sql.substring(start, end);
    };
  }

  /** The value of an INTEGER token of at most 18 digits. */
  long longValue() {
    long value = 0;
    for (int at = start; at < end; at++) {
      value = value * 10 + (text[at] - '0');
    }
    return value;
  }

  private boolean isDollarQuoted() {
    return text[start] == '$';
  }

  private String decodedString() {
    try {
      return Escapes.decode(sql.substring(start + 1, end - 1));
    } catch (SqlError e) {
      throw e.at(position());
    }
  }

  /** Moves past white space and comments; false if a comment is never closed. */
  private boolean skipBlanks() {
    while (start < text.length) {
      char c = text[start];
      if (c == ' ' || isOtherBlank(c)) {
        start++;
      } else if ((c == '-' || c == '/') && peek(start + 1) == c) {
        while (start < text.length && text[start] != '\n' && text[start] != '\r') {
          start++;
        }
      } else if (c == '/' && peek(start + 1) == '*') {
        int close = sql.indexOf("*/", start + 2);
        if (close < 0) {
          return false;
        }
        start = close + 2;
      } else {
        break;
      }
    }
    return true;
  }

  private static boolean isOtherBlank(char c) {
    int byteOrderMark = 0xFEFF;
    return c < 128 ? c >= '\t' && c <= '\r' : Character.isSpaceChar(c) || c == byteOrderMark;
  }

  private Kind scan() {
    end = start;
    if (start == text.length) {
      return Kind.END;
    }
    char c = text[start];
    char following = peek(start + 1);
    if (c == ',' || c == '(' || c == ')') {
      end++;
      return Kind.SYMBOL;
    } else if (isDigit(c) || (c == '.' && isDigit(following))) {
      return number();
    } else if (c == '\'') {
      return quoted(start, Kind.STRING);
    } else if (c == '"') {
      return quoted(start, Kind.QUOTED_NAME);
    } else if ((c == 'x' || c == 'X') && following == '\'') {
      return quoted(start + 1, Kind.BINARY_STRING);
    } else if (c == '$' && following == '$') {
      return until(sql.indexOf("$$", start + 2), 2, Kind.STRING);
    } else if (c == '$' && isDigit(following)) {
      end = digitsFrom(start + 1);
      return Kind.WORD;
    } else if (c == '$' && startsWord(start + 1)) {
      return word(start + 1, Kind.VARIABLE);
    } else if (c == '@') {
      return path(",;()");
    } else if (!startsWord(start)) {
      return symbol();
    }
    Kind word = word(start, Kind.WORD);
    return sql.startsWith("://", end) && StageSyntax.isScheme(sql.substring(start, end))
        ? path(";")
        : word;
  }

  /** A path runs to a blank or to one of the stops, outside double quotes. */
  private Kind path(String stops) {
    boolean quoted = false;
    for (end = start; end < text.length; end++) {
      char c = text[end];
      quoted ^= c == '"';
      if (c == '\n' || (!quoted && (c == ' ' || isOtherBlank(c) || stops.indexOf(c) >= 0))) {
        break;
      }
    }
    return Kind.STAGE_PATH;
  }

  private Kind number() {
    int whole = digitsFrom(start);
    end = peek(whole) == '.' ? digitsFrom(whole + 1) : whole;
    if (peek(end) == 'e' || peek(end) == 'E') {
      int exponent = peek(end + 1) == '+' || peek(end + 1) == '-' ? end + 2 : end + 1;
      end = isDigit(peek(exponent)) ? digitsFrom(exponent) : end;
    }
    return end == whole ? Kind.INTEGER : Kind.DECIMAL;
  }

  private Kind quoted(int opening, Kind closedKind) {
    char quote = text[opening];
    for (int i = opening + 1; i < text.length; i++) {
      char c = text[i];
      if ((c == '\\' && quote == '\'') || (c == quote && peek(i + 1) == quote)) {
        i++;
      } else if (c == quote) {
        return until(i, 1, closedKind);
      }
    }
    return until(-1, 0, closedKind);
  }

  private Kind until(int closer, int closerLength, Kind closedKind) {
    end = closer < 0 ? text.length : closer + closerLength;
    return closer < 0 ? Kind.UNCLOSED : closedKind;
  }

  private boolean startsWord(int at) {
    return at < text.length && (text[at] == '_' || Character.isLetter(sql.codePointAt(at)));
  }

  private Kind word(int from, Kind wordKind) {
    end = from;
    while (end < text.length && isAsciiLetter(text[end])) {
      end++;
    }
    while (end < text.length) {
      int c = sql.codePointAt(end);
      if (c != '_' && c != '$' && !Character.isLetterOrDigit(c)) {
        break;
      }
      end += Character.charCount(c);
    }
    return wordKind;
  }

  private Kind symbol() {
    end = start + Character.charCount(sql.codePointAt(start));
    for (String symbol : LONG_SYMBOLS) {
      if (sql.startsWith(symbol, start)) {
        end = start + symbol.length();
        break;
      }
    }
    return Kind.SYMBOL;
  }

  private int digitsFrom(int from) {
    int at = from;
    while (at < text.length && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  private static boolean isAsciiLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private char peek(int at) {
    return at < text.length ? text[at] : '\0';
  }

  private void countLines() {
    for (; counted < start; counted++) {
      char c = text[counted];
      if (c == '\n' || (c == '\r' && peek(counted + 1) != '\n')) {
        line++;
        column = 1;
      } else if (!Character.isLowSurrogate(c)) {
        column++;
      }
    }
  }
}
