package dev.varve.sql.internal.statement;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.SYNTAX_ERROR;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements that Snowflake documents as errors, each with a part of its message and its cure. */
class DocumentedErrorsTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (n INT, s STRING, v VARIANT, ntz TIMESTAMP_NTZ, tz TIMESTAMP_TZ);
              INSERT INTO t SELECT 1, 'a', [1], NULL, '2026-03-01 10:00:00 +09:00';
              """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE TABLE u AS SELECT SUM(n) FROM t | INVALID_DEFINITION | Add AS \
            | CREATE TABLE u AS SELECT SUM(n) AS total FROM t
          CREATE VIEW u AS WITH c AS (SELECT 1) SELECT n + 1 FROM t UNION SELECT 1 AS n LIMIT 1 \
            | INVALID_DEFINITION | Add AS | CREATE VIEW u (m) AS SELECT n + 1 FROM t
          CREATE TABLE u (current_date DATE) | INVALID_DEFINITION | another name \
            | CREATE TABLE u (today DATE)
          ALTER TABLE t RENAME COLUMN s TO current_user | INVALID_DEFINITION | another name \
            | ALTER TABLE t RENAME COLUMN s TO user
          CREATE TABLE café (n INT) | SYNTAX_ERROR | "CAFÉ" | CREATE TABLE "CAFÉ" (n INT)
          ALTER TABLE t CLUSTER BY (n, v) | INVALID_DEFINITION | v:id::NUMBER \
            | ALTER TABLE t CLUSTER BY LINEAR (n, v:id::NUMBER)
          CREATE TABLE u (id INT) CLUSTER BY (idd) | UNKNOWN_COLUMN | In CLUSTER BY \
            | CREATE TABLE u (id INT) CLUSTER BY (id)
          ALTER TABLE t ALTER v SET NOT NULL | INVALID_DEFINITION | only while the table is empty \
            | TRUNCATE t; ALTER TABLE t ALTER v SET NOT NULL
          SET x = REPEAT('é', 8193) | TEXT_TOO_LONG | 16,384 bytes | SET x = REPEAT('é', 8192)
          UPDATE t SET ntz = tz | TYPE_MISMATCH | value::TIMESTAMP_NTZ \
            | UPDATE t SET ntz = CONVERT_TIMEZONE('UTC', tz)::TIMESTAMP_NTZ
          CREATE TABLE u (x TIMESTAMP_NTZ) AS SELECT tz FROM t | TYPE_MISMATCH | without a cast \
            | CREATE TABLE u (x TIMESTAMP_NTZ) AS SELECT CURRENT_TIMESTAMP
          WITH c AS (VALUES (1)) SELECT * FROM c | INVALID_QUERY | SELECT * FROM VALUES \
            | WITH c AS (SELECT * FROM VALUES (1)) SELECT * FROM c
          SELECT ARRAY_CONTAINS(s, v) FROM t | TYPE_MISMATCH | Add ::VARIANT \
            | SELECT ARRAY_CONTAINS(s::VARIANT, v), ARRAY_CONTAINS(n, v) FROM t
          SELECT ARRAY_REMOVE(v, s) FROM t | TYPE_MISMATCH | Argument 2 \
            | SELECT ARRAY_REMOVE(v, s::VARIANT) FROM t
          SELECT LISTAGG(n, s) FROM t | INVALID_QUERY | constant | SELECT LISTAGG(n, CHR(9)) FROM t
          SELECT UNIFORM(0, n, RANDOM()) FROM t | INVALID_QUERY | constant \
            | SELECT n * UNIFORM(0::FLOAT, 1::FLOAT, n) FROM t
          SELECT OBJECT_AGG(s, s) FROM t | TYPE_MISMATCH | Add ::VARIANT \
            | SELECT OBJECT_AGG(s, s::VARIANT) FROM t
          SELECT OBJECT_CONSTRUCT(n, s) FROM t | TYPE_MISMATCH | must be text \
            | SELECT OBJECT_CONSTRUCT(n::STRING, s) FROM t
          SELECT CONVERT_TIMEZONE('asia/tokyo', tz) FROM t | INVALID_ARGUMENT | 'Asia/Tokyo' \
            | SELECT CONVERT_TIMEZONE('Asia/Tokyo', tz), CONVERT_TIMEZONE('utc', tz) FROM t
          SELECT TIME('07-45', 'HH24-MI') | TYPE_MISMATCH | Use TO_TIME \
            | SELECT TO_TIME('07-45', 'HH24-MI')
          SELECT LAST_DAY(ntz, 'day') FROM t | INVALID_ARGUMENT | the part DAY \
            | SELECT LAST_DAY(ntz, 'week') FROM t
          """)
  void failsAndItsCureRuns(String statement, ErrorCode code, String message, String cure) {
    db.check(statement).fails(code, message);
    db.run(cure);
  }

  @Test
  void aDynamicTableNamesItsColumnsToo() {
    db.check("CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM AS SELECT n, n + 1 FROM t")
        .fails(INVALID_DEFINITION, "Add AS")
        .at(1, 63);
  }

  @Test
  void aNameHasAtMost255Characters() {
    db.check("SELECT 1 AS " + "a".repeat(255)).returns("1");
    db.check("SELECT 1 AS " + "a".repeat(256)).fails(SYNTAX_ERROR, "255");
  }

  @Test
  void valuesHasAtMost200000Rows() {
    db.check("INSERT INTO t (n) VALUES (1)" + ",(1)".repeat(200_000))
        .fails(LIMIT_EXCEEDED, "200,000 rows");
  }
}
