package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.SqlText.Token;
import dev.varve.sql.internal.error.Suggestions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a statement is about, as far as its first words say. It need not parse. */
final class FirstWords {
  private static final Set<String> QUERIES = words("SELECT SHOW DESC DESCRIBE LIST LS TABLE");
  private static final Set<String> OF_FILES_OR_RIGHTS = words("PUT GET REMOVE RM GRANT REVOKE");
  private static final Set<String> DEFINITIONS = words("CREATE ALTER DROP");
  private static final Set<String> MODIFIERS = words("OR REPLACE ALTER TEMP TEMPORARY");
  private static final Set<String> OBJECTS_WITHOUT_ROWS =
      words(
          "STAGE PIPE FILE STORAGE NOTIFICATION SECURITY API INTEGRATION"
              + " WAREHOUSE ROLE USER SHARE RESOURCE NETWORK");
  private static final Set<String> CHANGES =
      words("INSERT UPDATE DELETE MERGE TRUNCATE APPLY CALL EXECUTE USE BEGIN COMMIT ROLLBACK");
  private static final Set<String> OTHERS =
      words("COPY SET UNSET UNDROP COMMENT START DECLARE WITH RUN");
  private static final Set<String> ALL =
      Stream.of(QUERIES, OF_FILES_OR_RIGHTS, DEFINITIONS, CHANGES, OTHERS)
          .flatMap(Set::stream)
          .collect(toSet());

  /** What is left of a statement after a stray semicolon starts with one of these. */
  private static final Set<String> CLAUSES =
      words(
          "FROM JOIN LEFT INNER USING ON WHERE AND OR WHEN THEN ELSE END EXCEPTION GROUP HAVING"
              + " QUALIFY ORDER LIMIT UNION EXCEPT MINUS AS RETURN");

  private FirstWords() {}

  static boolean startsStatement(String word) {
    return ALL.contains(word);
  }

  static boolean startsQuery(String word) {
    return QUERIES.contains(word);
  }

  static boolean startsChange(String word) {
    return CHANGES.contains(word) || DEFINITIONS.contains(word);
  }

  /** Whether a word could start a statement or a clause, even if it is misspelt. */
  static boolean mayStartSql(String word) {
    return ALL.contains(word)
        || CLAUSES.contains(word)
        || !Suggestions.didYouMean(word, ALL).isEmpty();
  }

  static boolean usesOrCreates(String sql) {
    return List.of("USE", "CREATE").contains(SqlText.of(sql).tokens().get(0).text());
  }

  /** Whether a statement is a query, or is about files or the account, and so writes no row. */
  static boolean isBesideTheLoad(String sql) {
    List<String> words = Lists.transform(SqlText.of(sql).tokens(), Token::text);
    String first = words.get(0);
    return DEFINITIONS.contains(first)
        ? words.stream()
            .skip(1)
            .dropWhile(MODIFIERS::contains)
            .limit(1)
            .anyMatch(OBJECTS_WITHOUT_ROWS::contains)
        : QUERIES.contains(first) || OF_FILES_OR_RIGHTS.contains(first);
  }

  private static Set<String> words(String text) {
    return Set.copyOf(Splitter.on(' ').splitToList(text));
  }
}
