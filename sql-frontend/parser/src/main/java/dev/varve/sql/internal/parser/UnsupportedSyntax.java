package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes Snowflake syntax that Varve lacks. The grammar has no productions for it: once parsing
 * has failed, the words around the failure are looked up here, so the error can name the feature.
 */
final class UnsupportedSyntax {
  /** How many tokens, before or after a failure, can belong to the phrase that explains it. */
  static final int REACH = 5;

  /** What CREATE, ALTER, DROP and DESCRIBE can name in Snowflake. */
  private static final List<String> OBJECTS =
      List.of(
          "EXTERNAL FUNCTION",
          "RECURSIVE VIEW",
          "SEMANTIC VIEW",
          "EXTERNAL TABLE",
          "ICEBERG TABLE",
          "DYNAMIC ICEBERG TABLE",
          "HYBRID TABLE",
          "EVENT TABLE",
          "EXTERNAL VOLUME",
          "ALERT",
          "SHARE",
          "ACCOUNT",
          "SECRET",
          "INDEX",
          "API INTEGRATION",
          "SECURITY INTEGRATION",
          "NETWORK POLICY",
          "NETWORK RULE",
          "STREAMLIT",
          "NOTEBOOK",
          "APPLICATION",
          "COMPUTE POOL",
          "SERVICE");

  private static final Set<String> VERBS =
      Set.of("CREATE", "ALTER", "DROP", "UNDROP", "DESCRIBE", "DESC");
  private static final Set<String> MODIFIERS =
      Set.of("OR", "REPLACE", "ALTER", "SECURE", "TEMP", "TEMPORARY", "TRANSIENT", "VOLATILE");

  /** Features by the words that start a statement. */
  private static final Map<String, String> STATEMENTS =
      features("COPY FILES: COPY FILES", "A savepoint: SAVEPOINT | RELEASE | ROLLBACK TO");

  /** Features by the words that show them anywhere. */
  private static final Map<String, String> CLAUSES =
      features(
          "MATCH_RECOGNIZE: MATCH_RECOGNIZE (",
          "RESAMPLE: RESAMPLE (",
          "CONNECT BY: CONNECT BY | START WITH",
          "The spread operator: * *",
          "FILTER on an aggregate: FILTER ( WHERE",
          "The outer join operator (+): ( + )",
          "The pipe operator: ->>",
          "A directory table: DIRECTORY ( | ON STAGE",
          "A stream on an external table: ON EXTERNAL TABLE",
          "FOR UPDATE: FOR UPDATE",
          "WHEN NOT MATCHED BY SOURCE or TARGET: MATCHED BY",
          "An aggregation or projection policy: AGGREGATION POLICY | PROJECTION POLICY",
          "EXECUTE IMMEDIATE FROM a file: IMMEDIATE FROM",
          "RETRY of a task: RETRY LAST",
          "An anonymous procedure: AS PROCEDURE",
          "Cloning that ignores tables: IGNORE TABLES | IGNORE HYBRID TABLES",
          "A directed join: DIRECTED JOIN");

  private UnsupportedSyntax() {}

  static SqlError error(String feature, Position position) {
    return ErrorCode.NOT_SUPPORTED.error("%s is not supported.", feature).at(position);
  }

  /** The feature that made parsing fail at {@code found}, if it is a known one. */
  static Optional<SqlError> find(Token first, Token found) {
    Token statement = first;
    Deque<Token> recent = new ArrayDeque<>();
    for (Token token = first; token != found; token = token.next) {
      if (token.kind == GrammarConstants.SEMICOLON || token.kind == GrammarConstants.BEGIN) {
        statement = token.next;
      }
      recent.addLast(token);
      if (recent.size() == REACH) {
        recent.removeFirst();
      }
    }
    Token previous = recent.peekLast();
    recent.addLast(found);
    Optional<SqlError> error = object(statement);
    if (error.isEmpty() && (statement == found || statement.next == found)) {
      error = match(STATEMENTS, statement, statement);
    }
    for (Token token : recent) {
      error =
          error.isPresent() ? error : match(CLAUSES, token, previous == null ? found : previous);
    }
    return error.isPresent() || found.next == null ? error : match(CLAUSES, found.next, found);
  }

  private static Optional<SqlError> object(Token verb) {
    if (!Tokens.isWord(verb) || !VERBS.contains(verb.image)) {
      return Optional.empty();
    }
    Token kind = verb.next;
    while (kind != null && Tokens.isWord(kind) && MODIFIERS.contains(kind.image)) {
      kind = kind.next;
    }
    for (String object : OBJECTS) {
      if (!spelledFrom(kind, object).isEmpty()) {
        return Optional.of(error(verb.image + " " + object, Tokens.position(verb)));
      }
    }
    return Optional.empty();
  }

  /** The feature whose phrase starts at a token, and goes at least as far as another. */
  private static Optional<SqlError> match(
      Map<String, String> features, Token start, Token reaching) {
    for (Map.Entry<String, String> entry : features.entrySet()) {
      List<Token> phrase = spelledFrom(start, entry.getKey());
      if (!phrase.isEmpty() && offset(phrase.get(phrase.size() - 1)) >= offset(reaching)) {
        return Optional.of(error(entry.getValue(), Tokens.position(start)));
      }
    }
    return Optional.empty();
  }

  private static int offset(Token token) {
    return ((Tokens.Located) token).start;
  }

  /** The tokens from {@code start} on that spell the phrase, or none. */
  private static List<Token> spelledFrom(@Nullable Token start, String phrase) {
    List<Token> tokens = new ArrayList<>();
    Token token = start;
    for (String word : phrase.split(" ", -1)) {
      if (token == null
          || token.kind == GrammarConstants.STRING
          || token.kind == GrammarConstants.QUOTED_NAME
          || !token.image.equals(word)) {
        return List.of();
      }
      tokens.add(token);
      token = token.next;
    }
    return tokens;
  }

  /** Reads entries of the form {@code feature: phrase | phrase}. */
  private static Map<String, String> features(String... entries) {
    Map<String, String> byPhrase = new LinkedHashMap<>();
    for (String entry : entries) {
      int colon = entry.indexOf(": ");
      for (String phrase : entry.substring(colon + 2).split(" \\| ", -1)) {
        byPhrase.put(phrase, entry.substring(0, colon));
      }
    }
    return byPhrase;
  }
}
