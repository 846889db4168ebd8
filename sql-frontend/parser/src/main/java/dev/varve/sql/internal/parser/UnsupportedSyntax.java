package dev.varve.sql.internal.parser;

import com.google.common.base.Splitter;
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

  /** What CREATE, ALTER, DROP, DESCRIBE and the like can name in Snowflake. */
  private static final List<String> OBJECTS =
      Splitter.on(',')
          .trimResults()
          .splitToList(
              """
              ACCOUNT, AGENT, AGGREGATE FUNCTION, AGGREGATION POLICY, ALERT, API INTEGRATION,
              APPLICATION, AUTHENTICATION POLICY, BACKUP, CATALOG INTEGRATION, COMPUTE POOL,
              CONNECTION, CONTACT, CORTEX SEARCH SERVICE, DATA METRIC FUNCTION, DATASET,
              DBT PROJECT, DYNAMIC ICEBERG TABLE, EVENT TABLE, EXTERNAL ACCESS INTEGRATION,
              EXTERNAL FUNCTION, EXTERNAL LISTING, EXTERNAL TABLE, EXTERNAL VOLUME,
              FAILOVER GROUP, FORCE VIEW, GIT REPOSITORY, HYBRID TABLE, ICEBERG TABLE,
              IMAGE REPOSITORY, INDEX, INTERACTIVE TABLE, JOIN POLICY, LISTING, MANAGED ACCOUNT,
              MCP SERVER, MODEL, NETWORK POLICY, NETWORK RULE, NOTEBOOK, ORGANIZATION,
              PACKAGES POLICY, PASSWORD POLICY, PRIVACY POLICY, PROJECTION POLICY,
              READ ONLY TABLE, RECURSIVE VIEW, REPLICATION GROUP, SEARCH OPTIMIZATION, SECRET,
              SECURITY INTEGRATION, SEMANTIC VIEW, SERVICE, SESSION POLICY, SHARE,
              STORAGE LIFECYCLE POLICY, STREAMLIT, TRANSACTION, TYPE
              """);

  private static final Set<String> VERBS =
      Set.of("CREATE", "ALTER", "DROP", "UNDROP", "DESCRIBE", "DESC", "EXECUTE", "COMMENT");
  private static final Set<String> MODIFIERS =
      Set.of(
          "OR",
          "REPLACE",
          "ALTER",
          "IF",
          "EXISTS",
          "ON",
          "JOB",
          "SECURE",
          "TEMP",
          "TEMPORARY",
          "TRANSIENT",
          "VOLATILE");

  /** Features by the words that start a statement. */
  private static final Map<String, String> STATEMENTS =
      features(
          "COPY FILES: COPY FILES",
          "A savepoint: SAVEPOINT | RELEASE | ROLLBACK TO",
          "TRUNCATE MATERIALIZED VIEW: TRUNCATE MATERIALIZED VIEW",
          "UNDROP TAG: UNDROP TAG",
          "An instance of a class: CREATE SNOWFLAKE . | DROP SNOWFLAKE . | SHOW SNOWFLAKE .");

  /** Features whose words may come long before the failure. */
  private static final Map<String, String> OPENINGS =
      features(
          "CONNECT BY: CONNECT_BY_ROOT",
          "A semantic view: SEMANTIC_VIEW (",
          "SEARCH of several columns: SEARCH ( (");

  /** Features by the words that show them near a failure. An underscore stands for any token. */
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
          "A stream on an external or event table: ON EXTERNAL TABLE | ON EVENT TABLE",
          "FOR UPDATE: FOR UPDATE",
          "WHEN NOT MATCHED BY SOURCE or TARGET: MATCHED BY",
          "An aggregation or projection policy: AGGREGATION POLICY | PROJECTION POLICY",
          "A join policy: JOIN POLICY",
          "A storage lifecycle policy: STORAGE LIFECYCLE | FROM ARCHIVE",
          "A data metric function: DATA METRIC FUNCTION",
          "A contact: WITH CONTACT | SET CONTACT | UNSET CONTACT",
          "A backup: FROM BACKUP",
          "A share or a listing: FROM SHARE | FROM LISTING",
          "Replication: AS REPLICA | ENABLE REPLICATION | DISABLE REPLICATION | ENABLE FAILOVER"
              + " | DISABLE FAILOVER | WITH PRIMARY | DATABASE _ REFRESH | DATABASE _ PRIMARY",
          "A service: SERVICE = | FROM SERVICE",
          "A model, or a method of an instance: AS MODEL | ! _ (",
          "A table as an argument: => TABLE (",
          "IDENTIFIER as a function's name: IDENTIFIER ( _ ) (",
          "The INTERVAL data type: YEAR TO MONTH | DAY TO SECOND",
          "RECLUSTER: RECLUSTER",
          "TYPE = STAGE: TYPE = STAGE",
          "USING CONFIG: USING CONFIG",
          "WITH PRIVILEGES: WITH PRIVILEGES",
          "Cloning internal stages: INCLUDE INTERNAL STAGES",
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
    if (error.isEmpty()) {
      error = match(STATEMENTS, statement, statement);
    }
    for (Token token = statement; error.isEmpty() && token != found; token = token.next) {
      error = match(OPENINGS, token, token);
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
      if (token == null || !spells(token, word)) {
        return List.of();
      }
      tokens.add(token);
      token = token.next;
    }
    return tokens;
  }

  private static boolean spells(Token token, String word) {
    boolean quoted =
        token.kind == GrammarConstants.STRING || token.kind == GrammarConstants.QUOTED_NAME;
    return word.equals("_")
        ? token.kind != GrammarConstants.EOF
        : !quoted && token.image.equals(word);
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
