package dev.varve.sql.internal.parser;

import com.google.common.base.CharMatcher;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.ReservedWords;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.Map;
import java.util.Optional;

/** Feeds the grammar from a lexer. A token's image is its {@linkplain Lexer#value value}. */
final class Tokens implements TokenManager {
  private static final Map<String, Integer> KINDS = Grammar.kindsBySpelling();

  /** A token that knows its extent in the text. */
  static final class Located extends Token {
    final Lexer.Kind lexical;
    final int start;
    final int end;

    private Located(Lexer lexer) {
      lexical = lexer.kind();
      start = lexer.start();
      end = lexer.end();
      image = lexer.value();
      beginLine = lexer.line();
      beginColumn = lexer.column();
    }
  }

  private final Lexer lexer;

  Tokens(Lexer lexer) {
    this.lexer = lexer;
  }

  static Position position(Token token) {
    return new Position(token.beginLine, token.beginColumn);
  }

  /** Whether the token is an unquoted word, be it a keyword or not. */
  static boolean isWord(Token token) {
    return token instanceof Located located && located.lexical == Lexer.Kind.WORD;
  }

  static boolean isName(Token token) {
    return token.kind == GrammarConstants.QUOTED_NAME
        || (isWord(token) && !ReservedWords.contains(token.image));
  }

  /** How a keyword or symbol is written; empty for other kinds. */
  static Optional<String> spelling(int kind) {
    return KINDS.entrySet().stream()
        .filter(entry -> entry.getValue() == kind)
        .map(Map.Entry::getKey)
        .findAny();
  }

  @Override
  public Token getNextToken() {
    lexer.next();
    Located token = new Located(lexer);
    token.kind =
        switch (token.lexical) {
          case WORD -> wordKind(token.image);
          case SYMBOL -> KINDS.getOrDefault(token.image, GrammarConstants.STRAY_CHARACTER);
          case QUOTED_NAME -> GrammarConstants.QUOTED_NAME;
          case STRING -> GrammarConstants.STRING;
          case BINARY_STRING -> GrammarConstants.BINARY_STRING;
          case INTEGER -> GrammarConstants.INTEGER;
          case DECIMAL -> GrammarConstants.DECIMAL;
          case VARIABLE -> GrammarConstants.VARIABLE;
          case STAGE_PATH -> GrammarConstants.STAGE_PATH;
          case END -> GrammarConstants.EOF;
          case UNCLOSED -> throw unclosed(token);
        };
    if (token.lexical == Lexer.Kind.WORD || token.lexical == Lexer.Kind.QUOTED_NAME) {
      checkName(token);
    }
    return token;
  }

  private static void checkName(Located name) {
    if (CodePoints.length(name.image) > StatementLimits.NAME_LENGTH) {
      throw ErrorCode.SYNTAX_ERROR
          .error("A name can have at most %d characters.", StatementLimits.NAME_LENGTH)
          .at(position(name));
    }
    if (isWord(name) && !CharMatcher.ascii().matchesAllOf(name.image)) {
      throw ErrorCode.SYNTAX_ERROR
          .error(
              "A name with letters other than A to Z needs double quotes, as in \"%s\".",
              name.image)
          .at(position(name));
    }
  }

  private static int wordKind(String word) {
    Integer keyword = KINDS.get(word);
    if (keyword != null) {
      return keyword;
    }
    return ReservedWords.contains(word)
        ? GrammarConstants.OTHER_RESERVED_WORD
        : GrammarConstants.WORD;
  }

  private static SqlError unclosed(Token token) {
    String detail =
        switch (token.image.charAt(0)) {
          case '/' -> "This comment is never closed with */.";
          case '"' -> "This quoted name is never closed.";
          case '$' -> "This string is never closed with $$.";
          default ->
              "This string is never closed. Inside one, write '' for a quote and \\\\ for a backslash.";
        };
    return ErrorCode.SYNTAX_ERROR.error("%s", detail).at(position(token));
  }
}
