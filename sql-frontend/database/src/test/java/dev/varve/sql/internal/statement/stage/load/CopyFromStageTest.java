package dev.varve.sql.internal.statement.stage.load;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.FILE_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.WithStages;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyFromStageTest extends WithStages {
  private static final String OUTCOME =
      "\"status\", \"rows_parsed\", \"rows_loaded\", \"errors_seen\", \"first_error_line\"";

  @BeforeEach
  void createTable() {
    db.run("CREATE TABLE t (id INT NOT NULL, name VARCHAR(5))");
  }

  @Test
  void byDefaultNothingIsTrimmedUnquotedOrGuessed() {
    put("@inbox/a.csv", "1, a \r\n2,\"b\"\n3,\n4,\\N\n5,a\\,b");
    db.check("COPY INTO t FROM @inbox").counts(5);
    db.check("SELECT id, '<' || name || '>' FROM t")
        .returns("1 | < a >", "2 | <\"b\">", "3 | NULL", "4 | NULL", "5 | <a,b>");

    db.run("CREATE TABLE d (day DATE)");
    put("@%d/a.csv", "31.01.2026");
    db.check("COPY INTO d").fails(INVALID_VALUE, "a.csv, line 1, column DAY");
    db.check("COPY INTO d FILE_FORMAT = (DATE_FORMAT = 'DD.MM.YYYY')").counts(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          x,a => INVALID_VALUE => line 2, column ID
          2,toolong => TEXT_TOO_LONG => line 2, column NAME
          ,a => NULL_NOT_ALLOWED => line 2, column ID
          2,a,b => BAD_FILE => line 2: Number of columns in file (3)
          '' => BAD_FILE => SKIP_BLANK_LINES
          """)
  void oneBadRowLoadsNoFileAtAll(String row, ErrorCode code, String message) {
    put("@inbox/a.csv", "1,a\n");
    put("@inbox/b.csv", "1,a\n" + row + "\n3,c\n");

    db.check("COPY INTO t FROM @inbox PURGE = TRUE").fails(code, "inbox/b.csv", message);
    db.check("SELECT * FROM t").returnsNothing();
    db.check("COPY INTO t FROM @inbox/a").counts(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          CONTINUE => PARTIALLY_LOADED | 4 | 2 | 2 | 2
          SKIP_FILE => LOAD_FAILED | 4 | 0 | 2 | 2
          SKIP_FILE_2 => LOAD_FAILED | 4 | 0 | 2 | 2
          skip_file_3 => PARTIALLY_LOADED | 4 | 2 | 2 | 2
          'SKIP_FILE_49%' => LOAD_FAILED | 4 | 0 | 2 | 2
          'SKIP_FILE_50%' => PARTIALLY_LOADED | 4 | 2 | 2 | 2
          """)
  void onErrorDecidesWhatIsKept(String action, String outcome) {
    put("@inbox/a.csv", "1,a\nx,b\n3\n4,d\n");
    columns(OUTCOME, "COPY INTO t FROM @inbox ON_ERROR = " + action).returns(outcome);

    boolean failed = outcome.startsWith("LOAD_FAILED");
    db.check("SELECT COUNT(*) FROM t").returns(failed ? "0" : "2");
    db.check("SELECT line, rejected_record FROM TABLE(VALIDATE(t, JOB_ID => '_last'))")
        .returns("2 | x,b", "3 | 3");
    db.check("COPY INTO t FROM @inbox ON_ERROR = CONTINUE").counts(failed ? 2 : 0);
  }

  @Test
  void continueKeepsExactlyTheGoodRowsOfALongFile() {
    Random random = new Random(1);
    List<String> lines =
        IntStream.range(0, 20_000).mapToObj(n -> random.nextInt(50) == 0 ? "x" : "" + n).toList();
    put("@inbox/a.csv", String.join("\n", lines));

    db.run("COPY INTO t (id) FROM (SELECT $1::INT FROM @inbox) ON_ERROR = CONTINUE");
    assertThat(db.rows("SELECT id FROM t"))
        .isEqualTo(lines.stream().filter(line -> !line.equals("x")).toList());
  }

  @Test
  void aFileIsLoadedOnceForEachContent() {
    put("@inbox/a.csv", "1,a");
    db.run("BEGIN; COPY INTO t FROM @inbox PURGE = TRUE; ROLLBACK");
    db.check("COPY INTO t FROM @inbox").counts(1);
    db.run("DELETE FROM t");
    db.check("COPY INTO t FROM @inbox").returns("Copy executed with 0 files processed.");
    db.fork().check("COPY INTO t FROM @inbox").counts(0);
    db.run("CREATE TABLE u CLONE t").check("COPY INTO u FROM @inbox").counts(1);

    put("@inbox/a.csv", "2,b");
    db.check("COPY INTO t FROM @inbox").counts(1);
    db.check("COPY INTO t FROM @inbox FORCE = TRUE").counts(1);
    db.run("TRUNCATE t").check("COPY INTO t FROM @inbox").counts(1);

    db.run("ALTER CLOCK ADVANCE '65 days'").check("COPY INTO t FROM @inbox").counts(0);
    db.check("COPY INTO t FROM @inbox LOAD_UNCERTAIN_FILES = TRUE").counts(1);
  }

  @Test
  void twoTransactionsCannotBothLoadAFile() {
    put("@inbox/a.csv", "1,a");
    db.run("BEGIN; COPY INTO t FROM @inbox");
    db.connect().run("COPY INTO t FROM @inbox");

    db.check("COMMIT").fails(INVALID_STATE, "same files");
    db.check("SELECT * FROM t").returns("1 | a");
  }

  @Test
  void filesAreChosenByNamePatternAndSize() {
    IntStream.rangeClosed(1, 5).forEach(n -> put("@inbox/in/" + n + ".csv", n + ",a"));

    db.check("COPY INTO t FROM @inbox/in FILES = ('1.csv', '9.csv')")
        .fails(FILE_ERROR, "inbox/in/9.csv")
        .at(1, 28);
    db.check("COPY INTO t FROM @inbox/in FILES = ('1.csv', '9.csv') ON_ERROR = CONTINUE").counts(1);
    db.check("COPY INTO t FROM @inbox PATTERN = '.*[12][.]csv'").counts(1);
    db.check("COPY INTO t FROM @inbox SIZE_LIMIT = 4").counts(2);
    db.check(
            "SELECT file_name, status, row_count FROM TABLE(information_schema.copy_history("
                + "TABLE_NAME => 't', START_TIME => DATEADD(hour, -1, CURRENT_TIMESTAMP))) LIMIT 2")
        .returns("in/1.csv | Loaded | 1", "in/2.csv | Loaded | 1");
    db.check("SELECT COUNT(*) FROM information_schema.load_history").returns("4");
  }

  @Test
  void validationLoadsNothing() {
    put("@inbox/a.csv", "1,a\nx,b\n");

    columns(
            "file, line, category, column_name",
            "COPY INTO t FROM @inbox VALIDATION_MODE = RETURN_ERRORS")
        .returns("a.csv | 2 | conversion | ID");
    db.check("COPY INTO t FROM @inbox VALIDATION_MODE = 'RETURN_1_ROWS'").returns("1 | a");
    db.check("COPY INTO t FROM @inbox VALIDATION_MODE = RETURN_2_ROWS")
        .fails(INVALID_VALUE, "line 2");
    db.check("SELECT * FROM t").returnsNothing();
  }

  @Test
  void aSelectTransformsEachRecord() {
    db.run("CREATE TABLE u (n INT AUTOINCREMENT ORDER, name VARCHAR(3), file TEXT, doc VARIANT)");
    put("@inbox/a.csv", "skip\nabcdef|{\"a\":1}\n");

    db.execute(
        "COPY INTO u (name, file, doc) FROM (SELECT UPPER(s.$1) AS x, METADATA$FILENAME, $2 FROM @inbox s)"
            + " FILE_FORMAT = (FIELD_DELIMITER = '|', SKIP_HEADER = 1) TRUNCATECOLUMNS = TRUE ON_ERROR = ?",
        "abort_statement");
    db.check("SELECT n, name, file, doc:a FROM u").returns("1 | ABC | a.csv | 1");
    db.check("COPY INTO u FROM (SELECT $1 FROM @inbox)").fails(INVALID_QUERY, "4 columns");
  }

  @Test
  void jsonFillsOneVariantOrColumnsByName() {
    db.run(
        "CREATE TABLE raw (v VARIANT); ALTER STAGE inbox SET FILE_FORMAT = (TYPE = JSON STRIP_OUTER_ARRAY = TRUE)");
    put("@inbox/a.json", "[{\"Id\": 1, \"other\": 2},\n {\"ID\": \"2\", \"name\": null}]");

    db.check("COPY INTO raw FROM @inbox").counts(2);
    db.check("COPY INTO t FROM @inbox").fails(INVALID_QUERY, "MATCH_BY_COLUMN_NAME");
    db.check("COPY INTO t FROM @inbox MATCH_BY_COLUMN_NAME = CASE_SENSITIVE")
        .fails(NULL_NOT_ALLOWED, "line 1");
    db.run(
        "COPY INTO t FROM @inbox MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE INCLUDE_METADATA = (name = METADATA$FILE_ROW_NUMBER)");
    db.check("SELECT * FROM t").returns("1 | 1", "2 | 2");
  }

  @Test
  void aProcedureMayBeNothingButItsLoad() {
    put("@inbox/a.csv", "1,a\nx,b");
    db.run(
        "CREATE PROCEDURE p(action TEXT) RETURNS INT AS $$ COPY INTO t FROM @inbox ON_ERROR = :action; $$");

    db.run("CALL p('CONTINUE')").check("SELECT * FROM t").returns("1 | a");
    db.check("SELECT * FROM snowflake.account_usage.copy_history")
        .fails(NOT_SUPPORTED, "SNOWFLAKE");
  }

  @Test
  void aTableDescribesItsOwnStage() {
    db.run(
        "CREATE TABLE u (a INT, b INT) STAGE_FILE_FORMAT = (FIELD_DELIMITER = '|') STAGE_COPY_OPTIONS = (PURGE = TRUE)");
    put("@%u/a.csv", "1|2");

    db.run("COPY INTO u").check("SELECT * FROM u").returns("1 | 2");
    listed("@%u").returnsNothing();
  }

  @Test
  void aTableThatEvolvesTakesOnTheColumnsOfItsFiles() {
    db.run("INSERT INTO t VALUES (1, 'a'); ALTER TABLE t SET ENABLE_SCHEMA_EVOLUTION = TRUE");
    put("@inbox/a.json", "{\"name\": \"b\", \"since\": \"2026-01-02\"}");
    put("@inbox/b.json", "{\"id\": \"x\"}");
    String copy =
        "COPY INTO t FROM @inbox FILE_FORMAT = (TYPE = JSON) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE";

    db.check(copy).fails(INVALID_VALUE, "b.json");
    db.check("SELECT * FROM t").hasColumns("ID", "NAME");
    db.run(copy + " ON_ERROR = SKIP_FILE");
    db.check("SELECT * FROM t")
        .hasColumns("ID", "NAME", "SINCE")
        .returns("1 | a | NULL", "NULL | b | 2026-01-02");
  }

  @Test
  void aDamagedFileIsSkippedOnlyIfOnErrorSaysSo() {
    put("@inbox/a.csv", "1,a");
    String copy = "COPY INTO t FROM @inbox FILE_FORMAT = (COMPRESSION = GZIP)";

    db.check(copy).fails(BAD_FILE, "inbox/a.csv cannot be unpacked");
    assertThat(db.execute(copy + " ON_ERROR = SKIP_FILE").warnings())
        .singleElement()
        .asString()
        .contains("loaded 0 of 0 rows");
    columns(OUTCOME, copy + " ON_ERROR = CONTINUE").returns("LOAD_FAILED | 0 | 0 | 1 | NULL");
  }
}
