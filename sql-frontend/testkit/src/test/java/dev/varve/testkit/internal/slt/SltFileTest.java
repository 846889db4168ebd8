package dev.varve.testkit.internal.slt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class SltFileTest {
  private static List<String> failures(String text) {
    return new SltFile("t.slt", text).run().failures();
  }

  @Test
  void everyKindOfRecordCanHold() {
    assertThat(
            failures(
                """
                # A comment.
                statement ok
                CREATE TABLE t (n NUMBER(5, 2), s TEXT, seen TIMESTAMP_TZ)

                clock 2026-02-03 04:05:06.5

                statement count 3
                INSERT INTO t VALUES (1.5, '', CURRENT_TIMESTAMP()), (NULL, 'a | b', NULL),
                  (10, 'c', '2026-01-01 09:00 +09:00')

                statement error divided BY
                SELECT 1 / 0

                query rowsort
                SELECT * FROM t
                ----
                NULL | a | b | NULL
                10.0 | c | 2026-01-01 00:00:00
                1.500 | (empty) | 2026-02-03 04:05:06.5

                query
                SELECT * FROM t WHERE FALSE
                ----
                """
                    .replace("\n", "\r\n")))
        .isEmpty();
  }

  @Test
  void reportsEachRecordThatDoesNotHold() {
    assertThat(
            failures(
                """
                statement error
                CREATE TABLE t (n INT)

                statement count 2
                INSERT INTO t VALUES (1)

                statement error overflow
                SELECT 1 / 0

                statement ok
                SELECT n,
                  m FROM t
                """))
        .satisfiesExactly(
            first ->
                assertThat(first)
                    .isEqualTo("t.slt:1: Expected an error, but the statement succeeded."),
            second ->
                assertThat(second)
                    .isEqualTo("t.slt:4: Expected an update count of 2, but it was 1."),
            third ->
                assertThat(third)
                    .startsWith("t.slt:7: Expected an error that says 'overflow', but it was:"),
            fourth -> assertThat(fourth).startsWith("t.slt:12:3: UNKNOWN_COLUMN"));
  }

  @Test
  void showsADiffInWhichOrderCounts() {
    assertThat(
            failures(
                """
                query
                SELECT $1 AS n, $2 AS s FROM VALUES (1, 'a'), (2, 'b'), (3, 'c') ORDER BY n
                ----
                2 | b
                1 | a
                3 | x
                """))
        .containsExactly(
            """
            t.slt:1: The query gave other rows.
              n | s
              --+--
            - 2 | b
              1 | a
            - 3 | x
            + 2 | b
            + 3 | c
            (- expected but missing, + found but not expected)\
            """);
  }

  @Test
  void aMalformedFileIsRefusedBeforeItRuns() {
    assertThatThrownBy(() -> failures("statement ok\nSELECT 1,\n\n2"))
        .hasMessageStartingWith("t.slt:4: A record starts with");
    assertThatThrownBy(() -> failures("query\nSELECT 1"))
        .hasMessageStartingWith("t.slt:1: A query needs the line ----");
    assertThatThrownBy(() -> failures("\nstatement ok\n"))
        .hasMessage("t.slt:2: This record has no SQL.");
    assertThatThrownBy(() -> failures("clock 2026-02-01\nSELECT 1"))
        .hasMessageStartingWith("t.slt:2: A blank line must follow");
    assertThatThrownBy(() -> failures("# empty")).hasMessageContaining("holds no records");
  }
}
