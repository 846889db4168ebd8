package dev.varve.sql.internal.name;

import java.util.Set;

/** The words that Snowflake never takes as a name unless they are quoted. */
public final class ReservedWords {
  private static final Set<String> WORDS =
      Set.of(
          ("ALL ALTER AND ANY AS BETWEEN BY CHECK COLUMN CONNECT CREATE CURRENT DELETE DISTINCT "
                  + "DROP ELSE EXCEPT EXISTS FOLLOWING FOR FROM GRANT GROUP HAVING ILIKE IN "
                  + "INCREMENT INSERT INTERSECT INTO IS LIKE MINUS NOT NULL OF ON OR ORDER QUALIFY "
                  + "REGEXP REVOKE RLIKE ROW ROWS SAMPLE SELECT SET SOME START TABLE TABLESAMPLE "
                  + "THEN TO TRIGGER UNION UNIQUE UPDATE VALUES WHENEVER WHERE WITH")
              .split(" ", -1));

  private static final Set<String> CALLS_WITHOUT_PARENTHESES =
      Set.of(
          "CURRENT_DATE",
          "CURRENT_TIME",
          "CURRENT_TIMESTAMP",
          "CURRENT_USER",
          "LOCALTIME",
          "LOCALTIMESTAMP");

  private ReservedWords() {}

  /** Whether an upper-case word calls a function by itself, so that no column can have its name. */
  public static boolean isCallWithoutParentheses(String word) {
    return CALLS_WITHOUT_PARENTHESES.contains(word);
  }

  /** Whether an upper-case word is reserved. */
  public static boolean contains(String word) {
    return WORDS.contains(word);
  }

  public static Set<String> all() {
    return WORDS;
  }
}
