package dev.varve.sql.internal.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.testing.TestDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What Snowflake's reference allows is never called a syntax error, whether it runs or not. */
class ValidInSnowflakeTest {
  private static final TestDatabase PREPARED =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (n INT, m INT, s STRING, d DATE, v VARIANT) CHANGE_TRACKING = TRUE;
              CREATE TABLE u (n INT);
              CREATE VIEW vw AS SELECT n FROM t;
              CREATE MATERIALIZED VIEW mv AS SELECT n FROM t;
              CREATE STREAM str ON TABLE t;
              CREATE SEQUENCE sq;
              CREATE STAGE st;
              CREATE FILE FORMAT ff TYPE = CSV;
              CREATE PIPE pp AS COPY INTO t FROM @st;
              CREATE TASK k AS SELECT 1;
              CREATE DYNAMIC TABLE dt TARGET_LAG = DOWNSTREAM AS SELECT n FROM t;
              CREATE FUNCTION f(a INT) RETURNS TABLE (b INT) AS 'SELECT a';
              """);

  @Test
  void noStatementIsASyntaxError() throws IOException {
    List<String> wrong = new ArrayList<>();
    for (String line :
        Resources.readLines(Resources.getResource(getClass(), "valid-in-snowflake.sql"), UTF_8)) {
      try {
        if (!line.startsWith("--")) {
          PREPARED.fork().execute(line);
        }
      } catch (SqlError e) {
        if (e.code() == ErrorCode.SYNTAX_ERROR || e.code() == ErrorCode.INTERNAL_ERROR) {
          wrong.add(line + ": " + e.getMessage());
        }
      }
    }

    assertThat(wrong).isEmpty();
  }
}
