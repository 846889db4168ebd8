package dev.varve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShellTest {
  @Test
  void goesOnAfterAFailureAndEndsAtQuit() {
    Run run =
        Run.withInput(
            """
            -- A comment is no beginning of a statement.
            .format csv
            CREATE TABLE t (a STRING);
            INSERT INTO t VALUES ('x;
            y');
            SELECT b
            FROM t;
            SELECT a FROM t;
            .quit
            SELECT 'never';
            """,
            "shell");

    assertThat(run.out()).isEqualTo("A\n\"x;\ny\"\n");
    assertThat(run.err())
        .contains("number of rows inserted: 1", "UNKNOWN_COLUMN at line 6, column 8", "(1 row)");
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void theLastStatementNeedsNoSemicolon() {
    assertThat(Run.withInput("SELECT 1 a", "shell", "--format=csv"))
        .isEqualTo(new Run(0, "A\n1\n", "(1 row)\n"));
  }
}
