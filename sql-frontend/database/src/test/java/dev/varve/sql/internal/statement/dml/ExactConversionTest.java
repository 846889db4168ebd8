package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Varve's own statements refuse a conversion that loses something. */
class ExactConversionTest {
  private static final String APPLY =
      "APPLY CHANGES INTO dim FROM (SELECT %s AS id, %s AS v) KEYS (id) SEQUENCE BY %s";

  private final TestDatabase db = new TestDatabase();

  private void create(String valueType, String timeType) {
    db.run(
        """
        CREATE TABLE dim (id INT, v %s, since %s, until %2$s, PERIOD FOR p (since, until),
          PRIMARY KEY (id, p WITHOUT OVERLAPS))
        """
            .formatted(valueType, timeType));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      INT              | 40.4                                       | 40.0::NUMBER(5, 2)
      INT              | '40.4'                                     | '4.00e1'
      NUMBER(9, 2)     | 0.125::FLOAT                               | 0.1::FLOAT
      INT              | PARSE_JSON('40.4')                         | PARSE_JSON('null')
      INT              | PARSE_JSON('"40.4"')                       | PARSE_JSON('true')
      FLOAT            | 9007199254740993                           | 0.1
      FLOAT            | '0.12345678901234567891'                   | 'inf'
      BOOLEAN          | 2                                          | 1
      STRING           | 1::FLOAT / 3                               | 0.25::FLOAT
      STRING           | '2025-01-01 00:00:00.0001'::TIMESTAMP      | '2025-01-01 00:00:00.001'::TIMESTAMP
      STRING           | '10:00:00.5'::TIME                         | DATE '2025-01-01'
      DATE             | '2025-01-01 10:00'::TIMESTAMP              | '2025-01-01 00:00'::TIMESTAMP
      DATE             | '2025-01-01 10:00:00'                      | '2025-01-01T00:00:00Z'
      DATE             | '1735725600'                               | '1735689600'
      TIME             | '2025-01-01 10:00'::TIMESTAMP              | '10:00:00.5'
      TIME(0)          | '10:00:00.5'                               | '10:00:00'::TIME
      TIMESTAMP(3)     | '2025-01-01 00:00:00.0001'                 | '2025-01-01 00:00:00.001'::TIMESTAMP
      TIMESTAMP(0)     | PARSE_JSON('1735689600001')                | PARSE_JSON('1735689600000')
      TIMESTAMP_NTZ    | '2025-01-01 10:00 +09:00'                  | '2025-01-01 10:00 +00:00'
      TIMESTAMP_LTZ    | '2025-01-01 10:00 +09:00'::TIMESTAMP_TZ    | '2025-01-01 10:00'::TIMESTAMP_NTZ
      TIMESTAMP_TZ(0)  | '2025-01-01 10:00:00.5 +09:00'             | '2025-01-01 10:00 +09:00'
      """)
  void valueIsKeptWholeOrRefused(String type, String lossy, String exact) {
    create(type, "INT");

    db.check(APPLY.formatted(1, lossy, 1)).fails(INVALID_VALUE, "Column V", "Cast the value");
    db.check(
            "APPLY SNAPSHOT INTO dim FROM (SELECT 1 AS id, %s AS v) KEYS (id) AS OF 1"
                .formatted(lossy))
        .fails(INVALID_VALUE, "Column V");
    db.check(APPLY.formatted(1, exact, 1)).counts(1);
    db.check("UPDATE dim FOR PORTION OF p FROM 5 TO 6 SET v = " + lossy)
        .fails(INVALID_VALUE, "Column V");
    db.check(APPLY.formatted(2, "(" + lossy + ")::" + type, 1)).counts(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.4", "'01'", "PARSE_JSON('\"01\"')"})
  void oneKeyNeverBecomesAnother(String key) {
    create("INT", "INT");
    db.run(APPLY.formatted("'1'", 0, 1));

    db.check(APPLY.formatted(key, 5, 2)).fails(INVALID_VALUE, "Column ID");
    db.check(APPLY.formatted(key, 5, 2) + " APPLY AS DELETE WHEN v = 5")
        .fails(INVALID_VALUE, "Column ID");
    db.check(APPLY.formatted(1, 0.5, 2) + " APPLY AS DELETE WHEN v = 0.5").counts(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      TIMESTAMP_NTZ | '2025-02-01 09:00 +0900'::TIMESTAMP_TZ  | '2025-02-01 09:00 -0800'
      TIMESTAMP_NTZ | '2025-02-01T09:00:00Z'                  | CURRENT_TIMESTAMP()
      TIMESTAMP_NTZ | '2025-11-02 01:30 -0800'::TIMESTAMP_LTZ | '2025-03-09 02:30:00'
      TIMESTAMP_LTZ | '2025-03-09 02:30:00'                   | '2025-02-01 09:00 +0900'
      DATE          | '2025-02-01 00:00 +0900'                | '2025-02-01'
      """)
  void twoInstantsNeverBecomeOne(String type, String lossy, String exact) {
    create("INT", type);
    db.run("ALTER SESSION SET TIMEZONE = 'America/Los_Angeles'");

    db.check(APPLY.formatted(1, 0, lossy)).fails(INVALID_PERIOD, "would become", "Cast it");
    db.check(APPLY.formatted(1, 0, exact)).counts(1);
    db.check(APPLY.formatted(2, 0, lossy + "::" + type)).counts(1);
  }

  @Test
  void openEndIsNotCutShort() {
    db.check(
            """
            CREATE TABLE dim (id INT, a DATE, b DATE, PERIOD FOR p (a, b),
              PRIMARY KEY (id, p WITHOUT OVERLAPS)) WITH (open_end = '9999-12-31 23:59:59')
            """)
        .fails(INVALID_OPTION, "OPEN_END", "exactly");
  }
}
