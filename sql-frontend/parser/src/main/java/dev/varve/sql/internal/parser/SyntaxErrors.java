package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.name.ReservedWords;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Words the grammar's failures: what was found, and in a few words what could have stood there. */
final class SyntaxErrors {
  private static final int MOST_CHOICES_LISTED = 5;
  private static final int LONGEST_QUOTATION = 40;

  /** After an expression nearly anything may follow, and what would close it says the most. */
  private static final List<Integer> CLOSERS =
      List.of(
          GrammarConstants.THEN,
          GrammarConstants.KEYS,
          GrammarConstants.END,
          GrammarConstants.RBRACKET,
          GrammarConstants.RPAREN);

  private static final List<Integer> TABLE_CLAUSES =
      List.of(
          GrammarConstants.CHANGES,
          GrammarConstants.AT,
          GrammarConstants.BEFORE,
          GrammarConstants.FOR);

  private SyntaxErrors() {}

  static SqlError explain(ParseException failure, Token first, GrammarBase grammar) {
    Token previous = failure.currentToken;
    Token found = previous.next;
    if (found == first && found.kind == GrammarConstants.EOF) {
      return ErrorCode.SYNTAX_ERROR.error("There is nothing to read.");
    }
    // Lookahead can leave the failure a few tokens short of the words that name a feature.
    grammar.getToken(UnsupportedSyntax.REACH);
    Optional<SqlError> unsupported = UnsupportedSyntax.find(first, found);
    if (unsupported.isPresent()) {
      return unsupported.get();
    }
    Set<Integer> kinds = new LinkedHashSet<>();
    for (int[] sequence : failure.expectedTokenSequences) {
      kinds.add(sequence[0]);
    }
    kinds.remove(found.kind);
    kinds.remove(GrammarConstants.DOT);
    String expected = expected(kinds, previous, found == first);
    String hint = hint(kinds, previous, found);
    String what = quote(found, grammar);
    return (expected.isEmpty()
            ? ErrorCode.SYNTAX_ERROR.error("Unexpected %s.%s", what.replaceFirst("^the ", ""), hint)
            : ErrorCode.SYNTAX_ERROR.error("Expected %s, but found %s.%s", expected, what, hint))
        .at(Tokens.position(found));
  }

  static SqlError expected(String what, Token found, GrammarBase grammar) {
    String hint =
        what.equals("a query") && Tokens.isWord(found)
            ? Suggestions.didYouMean(found.image, List.of("SELECT", "VALUES"))
            : "";
    return ErrorCode.SYNTAX_ERROR
        .error("Expected %s, but found %s.%s", what, quote(found, grammar), hint)
        .at(Tokens.position(found));
  }

  /** A few words for the set of kinds, or none if it is too varied. */
  private static String expected(Set<Integer> kinds, Token previous, boolean atStart) {
    if (kinds.contains(GrammarConstants.UNDROP) && kinds.contains(GrammarConstants.CREATE)) {
      return "a statement";
    }
    if (kinds.contains(GrammarConstants.EXISTS) && kinds.contains(GrammarConstants.WORD)) {
      return "an expression";
    }
    if (kinds.contains(GrammarConstants.QUOTED_NAME)) {
      return kinds.contains(GrammarConstants.STRING) && previous.kind == GrammarConstants.EQ
          ? "a value"
          : "a name";
    }
    if (kinds.contains(GrammarConstants.WORD)) {
      return "a data type";
    }
    if (kinds.size() <= MOST_CHOICES_LISTED && !kinds.isEmpty() && !atStart) {
      List<String> choices = kinds.stream().map(SyntaxErrors::describe).distinct().toList();
      String last = choices.get(choices.size() - 1);
      return choices.size() == 1
          ? last
          : String.join(", ", choices.subList(0, choices.size() - 1)) + " or " + last;
    }
    return CLOSERS.stream()
        .filter(kinds::contains)
        // After a table, END is no closer but the optional clause of CHANGES.
        .filter(kind -> kind != GrammarConstants.END || kinds.contains(GrammarConstants.PLUS))
        .findFirst()
        .map(SyntaxErrors::describe)
        .orElse("");
  }

  private static String describe(int kind) {
    return switch (kind) {
      case GrammarConstants.EOF -> "the end";
      case GrammarConstants.STRING -> "a string";
      case GrammarConstants.INTEGER, GrammarConstants.DECIMAL -> "a number";
      case GrammarConstants.VARIABLE -> "a variable";
      case GrammarConstants.STAGE_PATH -> "a location";
      default ->
          Tokens.spelling(kind)
              .map(text -> Character.isLetter(text.charAt(0)) ? text : '"' + text + '"')
              .orElse("a word");
    };
  }

  private static String hint(Set<Integer> kinds, Token previous, Token found) {
    if (previous.kind == GrammarConstants.SEMICOLON && kinds.contains(GrammarConstants.EOF)) {
      return " Only one statement can be given here.";
    }
    if (found.kind == GrammarConstants.STRAY_CHARACTER && found.image.equals("`")) {
      return " Names are quoted with double quotes.";
    }
    if (!Tokens.isWord(found)) {
      return "";
    }
    if (found.kind == GrammarConstants.ORDER
        && kinds.contains(GrammarConstants.RESPECT)
        && !kinds.contains(GrammarConstants.WORD)) {
      return " An aggregate is ordered by WITHIN GROUP (ORDER BY ...) after its arguments.";
    }
    if (TABLE_CLAUSES.contains(found.kind)
        && Tokens.isName(previous)
        && kinds.contains(GrammarConstants.JOIN)
        && !kinds.contains(GrammarConstants.BEFORE)
        && !kinds.contains(GrammarConstants.PLUS)) {
      return " A table's alias goes after its CHANGES, AT, BEFORE and AS OF.";
    }
    if (kinds.contains(GrammarConstants.QUOTED_NAME) && !kinds.contains(GrammarConstants.CREATE)) {
      return ReservedWords.contains(found.image)
          ? " To use this reserved word as a name, write \"" + found.image + "\"."
          : "";
    }
    List<String> keywords =
        kinds.stream()
            .flatMap(kind -> Tokens.spelling(kind).stream())
            .filter(text -> text.length() > 2)
            .toList();
    String suggestion = Suggestions.didYouMean(found.image, keywords);
    if (suggestion.isEmpty() && previous.kind == GrammarConstants.WORD) {
      // A misspelt keyword is read as an alias, and the failure comes one token later.
      List<String> clauses =
          List.of("FROM", "WHERE", "GROUP", "HAVING", "QUALIFY", "ORDER", "UNION", "JOIN");
      String meant = Suggestions.didYouMean(previous.image, clauses);
      return meant.isEmpty() ? "" : " " + previous.image + " was read as a name." + meant;
    }
    return suggestion;
  }

  private static String quote(Token token, GrammarBase grammar) {
    if (token.kind == GrammarConstants.EOF) {
      return "the end of the statement";
    }
    String text = grammar.source(token).lines().findFirst().orElse("");
    if (text.codePointCount(0, text.length()) > LONGEST_QUOTATION) {
      text = text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTATION)) + "...";
    }
    return text.startsWith("'") || text.startsWith("\"") ? text : '"' + text + '"';
  }
}
