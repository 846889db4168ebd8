package dev.varve.sql.internal.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static String chain(String item, String separator, int count) {
    return String.join(separator, Collections.nCopies(count, item));
  }

  private static String nest(String open, String core, String close, int depth) {
    return open.repeat(depth) + core + close.repeat(depth);
  }

  @Test
  void readsWhatUsersReallyBring() {
    for (String query :
        List.of(
            "VALUES " + chain("(1, 'a', 2 + 3)", ",", 50_000),
            "SELECT a IN (" + chain("1", ",", 10_000) + ")",
            chain("SELECT 1", " UNION ALL ", 900),
            "SELECT " + chain("a = 1", " OR ", 20_000),
            "SELECT " + chain("a", " || ", 20_000),
            "SELECT " + chain("a", " + ", 900),
            "SELECT " + nest("(", "1", ")", 200),
            "SELECT " + nest("IFF(a, 1, ", "1", ")", 150),
            "SELECT * FROM " + nest("(SELECT * FROM ", "t", ")", 80))) {
      assertThat(Parser.parse(query)).isInstanceOf(Statement.Query.class);
    }
  }

  @Test
  void refusesTheRestQuickly() {
    int deep = 20_000;
    for (String sql :
        List.of(
            "SELECT " + nest("(", "1", ")", deep),
            "SELECT " + nest("[", "1", "]", deep),
            "SELECT " + nest("CASE WHEN a THEN ", "1", " END", deep),
            "SELECT " + nest("POSITION(", "a", " IN b)", deep),
            "SELECT " + nest("f() OVER (ROWS ", "1", " PRECEDING)", deep),
            "SELECT " + "NOT ".repeat(deep) + "a",
            "SELECT " + "- ".repeat(deep) + "a",
            "SELECT a" + "::INT".repeat(deep),
            "SELECT " + chain("a", " + ", deep),
            "SELECT 1 FROM " + chain("t", ",", deep),
            "SELECT 1 FROM " + nest("(", "t", ")", deep),
            "SELECT 1 GROUP BY " + nest("GROUPING SETS (", "a", ")", deep),
            nest("WITH a AS (", "SELECT 1", ") SELECT 1", deep),
            chain("SELECT 1", " UNION ", deep),
            "EXPLAIN ".repeat(deep) + "SELECT 1",
            "ALTER SESSION SET a = " + nest("(", "1", ")", deep),
            " ".repeat(StatementLimits.LENGTH + 1))) {
      assertThatThrownBy(() -> Parser.parse(sql))
          .as(sql.substring(0, 40))
          .hasMessageStartingWith("LIMIT_EXCEEDED")
          .hasMessageNotContaining("stack");
    }
  }

  @Test
  void theCacheKeepsWhatIsUsedAndForgetsTheRest() {
    TextCache<String> cache = new TextCache<>(2_000);
    cache.put("used", "first");
    cache.put("idle", "first");
    for (int i = 0; i < 1_000; i++) {
      cache.put("other " + i, "");
      assertThat(cache.get("used")).isEqualTo("first");
    }
    assertThat(cache.get("idle")).isNull();
    assertThat(Parser.parse("SELECT 'cached'")).isSameAs(Parser.parse("SELECT 'cached'"));
  }
}
