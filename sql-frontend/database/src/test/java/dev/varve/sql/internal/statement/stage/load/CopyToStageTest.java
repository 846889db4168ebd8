package dev.varve.sql.internal.statement.stage.load;

import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.WithStages;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyToStageTest extends WithStages {
  @BeforeEach
  void createTables() {
    db.run(
        """
        CREATE TABLE t (n NUMBER(38, 2), s TEXT, d DATE, ts TIMESTAMP_NTZ, b BINARY, ok BOOLEAN, f FLOAT);
        INSERT INTO t VALUES
          (-1.5, 'a,"b"\\n\\\\N', '2026-01-02', '1960-01-02 03:04:05.678', X'00FF', TRUE, 0.25),
          (123456789012345678901234.5, '\\\\N', NULL, NULL, NULL, NULL, NULL);
        CREATE TABLE back LIKE t""");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "COMPRESSION = ZSTD FIELD_DELIMITER = '||' RECORD_DELIMITER = '~'",
        "COMPRESSION = BZ2 FIELD_OPTIONALLY_ENCLOSED_BY = '\"' NULL_IF = ('')",
        "COMPRESSION = RAW_DEFLATE FIELD_OPTIONALLY_ENCLOSED_BY = '\"' ESCAPE = '\\\\' NULL_IF = ()"
      })
  void csvComesBackEqual(String format) {
    db.run(
        "CREATE FILE FORMAT f " + format,
        "COPY INTO @inbox FROM t FILE_FORMAT = f; COPY INTO back FROM @inbox FILE_FORMAT = f");

    assertThat(db.rows("SELECT * FROM back")).isEqualTo(db.rows("SELECT * FROM t"));
  }

  @Test
  void parquetComesBackEqual() {
    db.run(
        """
        ALTER STAGE inbox SET FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE);
        COPY INTO @inbox FROM t HEADER = TRUE;
        UPDATE t SET s = NULL WHERE d IS NULL;
        COPY INTO back FROM @inbox MATCH_BY_COLUMN_NAME = CASE_SENSITIVE""");

    listed("@inbox").returns("inbox/data_0_0_0.snappy.parquet");
    assertThat(db.rows("SELECT * FROM back")).isEqualTo(db.rows("SELECT * FROM t"));
    db.check("SELECT $1:D::DATE FROM @inbox").returns("2026-01-02", "NULL");
    db.check("COPY INTO @inbox/z FROM (SELECT CURRENT_TIMESTAMP)")
        .fails(TYPE_MISMATCH, "TIMESTAMP_NTZ");
  }

  @Test
  void filesAreNamedAndWrittenAsSnowflakeDoes() {
    db.run(
        """
        COPY INTO @inbox/a/ FROM t;
        COPY INTO @inbox/b/part FROM (SELECT OBJECT_CONSTRUCT('a', 1)) FILE_FORMAT = (TYPE = JSON);
        COPY INTO @inbox/c/ FROM (SELECT '=1+1' AS x, NULL AS y) SINGLE = TRUE HEADER;
        COPY INTO @inbox/d/ FROM back""");

    listed("@inbox")
        .returns("inbox/a/data_0_0_0.csv.gz", "inbox/b/part_0_0_0.json.gz", "inbox/c/data");
    db.run("CREATE FILE FORMAT lines FIELD_DELIMITER = NONE");
    db.check("SELECT $1 FROM @inbox/c (FILE_FORMAT => 'lines')").returns("X,Y", "=1+1,\\N");
    db.check("COPY INTO @inbox/a/ FROM t").fails(ALREADY_EXISTS, "OVERWRITE = TRUE");
    db.check("COPY INTO @inbox/e FROM (SELECT '')")
        .fails(INVALID_VALUE, "FIELD_OPTIONALLY_ENCLOSED_BY");
    db.check("COPY INTO @inbox/e FROM t FILE_FORMAT = (TYPE = JSON)")
        .fails(INVALID_QUERY, "OBJECT_CONSTRUCT");
  }

  @Test
  void partitionByMakesAFolderForEachValue() {
    db.run("COPY INTO @inbox FROM t PARTITION BY ('day=' || d) HEADER = FALSE");

    db.check("SELECT SPLIT_PART(METADATA$FILENAME, '/', 1), $3 FROM @inbox")
        .returns("__NULL__ | NULL", "day=2026-01-02 | 2026-01-02");
  }

  @Test
  void aLargeResultIsSplit() {
    String rows =
        " FROM (SELECT SEQ4(), REPEAT('x', 1000) FROM TABLE(GENERATOR(ROWCOUNT => 2500)))";
    String options = " FILE_FORMAT = (COMPRESSION = NONE) MAX_FILE_SIZE = 1100000";
    db.check("COPY INTO @inbox" + rows + options + " SINGLE = TRUE")
        .fails(LIMIT_EXCEEDED, "MAX_FILE_SIZE");
    db.run("COPY INTO @inbox" + rows + options);

    db.check("SELECT COUNT(DISTINCT METADATA$FILENAME), COUNT(DISTINCT $1), COUNT(*) FROM @inbox")
        .returns("3 | 2500 | 2500");
  }
}
