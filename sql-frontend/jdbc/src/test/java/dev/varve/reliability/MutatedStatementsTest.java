package dev.varve.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Damages valid statements at random and runs them, several on one database, so that they also meet
 * what the others left. Each must give a result, or an error that has a place and is not a bug's.
 * For a longer search, set the system properties {@code varve.seed} and {@code varve.databases}.
 */
class MutatedStatementsTest {
  private static final int STATEMENTS_PER_DATABASE = 30;
  private static final Pattern TOKEN =
      Pattern.compile("'[^']*'|\\d+\\.\\d+|[\\w$]+|=>|::|<=|>=|\\S");
  private static final ImmutableList<String> VALUES =
      ImmutableList.copyOf(
          tokens(
              "null 0 1 2 0.5 1e308 99999999999999999999 2147483648 '' 'x' '9999-12-31' true $mark $name"));
  private static final ImmutableList<String> NAMES =
      ImmutableList.copyOf(
          tokens(
              "item kind dim listing item_news listing_news totals trail past fresh self tick ids"));
  private static final ImmutableList<String> COLUMNS =
      ImmutableList.copyOf(tokens("id title price since info at weight valid_from valid_to"));

  /** What follows each database's statements: it finds objects that were left in a bad state. */
  private static final ImmutableList<String> AFTERMATH =
      ImmutableList.of(
          "commit",
          "alter clock advance '11 minutes'",
          "select * from fresh",
          "show streams",
          "show dynamic tables",
          "show tasks",
          "select * from information_schema.columns");

  private final Random random = new Random(Long.getLong("varve.seed", 1));
  private final List<String> faults = new ArrayList<>();

  @Test
  void everyOutcomeIsAResultOrAClearError() throws SQLException {
    int databases = Integer.getInteger("varve.databases", 30);
    int succeeded = 0;
    for (int round = 0; round < databases; round++) {
      try (Connection db = Samples.open()) {
        List<String> earlier = new ArrayList<>();
        for (int i = 0; i < STATEMENTS_PER_DATABASE; i++) {
          succeeded += run(db, mutate(pick(Samples.STATEMENTS)), earlier) ? 1 : 0;
        }
        AFTERMATH.forEach(sql -> run(db, sql, earlier));
      }
    }

    assertThat(faults).isEmpty();
    assertThat(succeeded).as("mutants that ran to their end").isGreaterThan(databases * 3);
  }

  private boolean run(Connection db, String sql, List<String> earlier) {
    try (Statement statement = db.createStatement()) {
      statement.setQueryTimeout(5);
      Samples.run(statement, sql);
      earlier.add(sql);
      return true;
    } catch (SQLException e) {
      if (!(e.getCause() instanceof SqlError error)
          || error.code() == ErrorCode.INTERNAL_ERROR
          || error.position() == null) {
        faults.add(sql + "\n  gave " + e.getMessage() + "\n  after " + earlier);
      }
      return false;
    }
  }

  private String mutate(String sql) {
    List<String> tokens = tokens(sql.replaceAll("--.*", ""));
    int at = random.nextInt(tokens.size());
    switch (random.nextInt(10)) {
      case 0 -> tokens.remove(at);
      case 1 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
      case 2 -> tokens.set(at, pick(tokens(pick(Samples.STATEMENTS))));
      case 3 -> tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(6))).clear();
      // The rest keep the grammar, and so reach the later stages.
      case 4, 5 -> replaceSome(tokens, NAMES);
      case 6, 7 -> replaceSome(tokens, COLUMNS);
      default ->
          tokens.replaceAll(
              token -> token.matches("['0-9$].*") && random.nextInt(3) == 0 ? pick(VALUES) : token);
    }
    return String.join(" ", tokens).replace(" . ", ".");
  }

  private void replaceSome(List<String> tokens, List<String> alike) {
    tokens.replaceAll(
        token -> alike.contains(token) && random.nextInt(3) == 0 ? pick(alike) : token);
  }

  private static List<String> tokens(String sql) {
    return new ArrayList<>(TOKEN.matcher(sql).results().map(MatchResult::group).toList());
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
