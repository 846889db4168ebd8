package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.FILE_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.session.Session;
import dev.varve.testing.WithStages;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StageTest extends WithStages {
  @Test
  void putCompressesAndSkipsWhatIsThere() {
    local("a1.csv", "1\n");
    local("b1.csv", "3\n");
    String put = "PUT file://" + folder + "/a*.csv @inbox/day; -- not a comment before this";
    columns("\"target\", \"status\"", put).returns("a1.csv.gz | UPLOADED");
    local("a1.csv", "2\n");
    columns("\"target\", \"status\"", put).returns("a1.csv.gz | SKIPPED");

    db.check("SELECT METADATA$FILENAME, $1 FROM @inbox").returns("day/a1.csv.gz | 1");
    db.check("PUT file://" + folder + "/none* @inbox").fails(FILE_ERROR, "No file matches");
  }

  @Test
  void eachKindOfStageHasItsOwnFiles() {
    db.run("CREATE TABLE t (a INT); CREATE STAGE \"my stage\"");
    put("@inbox/a.csv", "1");
    put("@public.%t/b.csv", "2");
    put("@~/x/c.csv", "3");
    db.execute("PUT " + local("d.csv", "4") + " ?", "@\"my stage\"");

    listed("@varve.public.inbox").returns("inbox/a.csv");
    listed("@%t").returns("b.csv");
    listed("@~").returns("x/c.csv");
    listed("'@\"my stage\"'").returns("my stage/d.csv.gz");
    db.check("LIST @inbx").fails(UNKNOWN_OBJECT, "Did you mean INBOX?").at(1, 6);
  }

  @Test
  void aPathIsAPrefixAndAPatternMatchesWhole() {
    Stream.of("a/1.csv", "a/2.json", "ab/3.csv").forEach(name -> put("@inbox/" + name, "1"));

    listed("@inbox/a").returns("inbox/a/1.csv", "inbox/a/2.json", "inbox/ab/3.csv");
    listed("@inbox PATTERN = 'csv'").returnsNothing();
    db.check("RM @inbox/a/ PATTERN = '.*csv'").returns("inbox/a/1.csv | removed");
    listed("@inbox").returns("inbox/a/2.json", "inbox/ab/3.csv");
    db.check("LIST @inbox PATTERN = '*.csv'").fails(INVALID_OPTION, "regular expression").at(1, 13);
    put("@inbox/" + "a".repeat(60), "1");
    db.check("LIST @inbox PATTERN = '(.*a){20}b'").fails(LIMIT_EXCEEDED, "too many steps");
  }

  @Test
  void filesIgnoreRollbackButFollowForksAndDrops() {
    db.run("CREATE TABLE t (a INT); BEGIN");
    put("@inbox/a.csv", "1");
    put("@%t/a.csv", "1");
    db.run("ROLLBACK");
    db.fork().run("REMOVE @inbox");
    db.run("ALTER STAGE inbox RENAME TO box; DROP TABLE t; UNDROP TABLE t");

    listed("@box").returns("box/a.csv");
    listed("@%t").returns("a.csv");
    db.run("CREATE OR REPLACE STAGE box");
    listed("@box").returnsNothing();
    assertThat(db.session().instance().catalog().loading().files().areas()).hasSize(1);
  }

  @Test
  void describingAStatementTouchesNoFile() {
    put("@inbox/a.csv", "1");
    for (String sql :
        List.of(
            "REMOVE @inbox",
            "PUT " + local("b", "") + " @inbox",
            "COPY INTO @inbox FROM (SELECT 1)")) {
      assertThat(db.session().describe(sql, List.of()).fields()).isNotEmpty();
    }
    listed("@inbox").returns("inbox/a.csv");
  }

  @Test
  void aTemporaryStageIsItsSessionsOwn() {
    db.execute("CREATE TEMPORARY STAGE IDENTIFIER(?)", "mine");
    db.connect().check("LIST @mine").fails(UNKNOWN_OBJECT);
    columns("\"name\", \"type\"", "SHOW STAGES")
        .returns("INBOX | INTERNAL", "MINE | INTERNAL TEMPORARY");
  }

  @Test
  void getWritesEachFileUnderItsOwnName() {
    put("@inbox/x/a.csv", "1\n");
    db.check("GET @inbox file://" + folder + "/out/").returns("a.csv | 2 | DOWNLOADED | (empty)");
    assertThat(folder.resolve("out/a.csv")).hasContent("1\n");

    put("@inbox/y/a.csv", "2\n");
    db.check("GET @inbox file://" + folder).fails(INVALID_ARGUMENT, "same local file");
    db.run("COPY INTO @inbox/z/.. FROM (SELECT 1) SINGLE = TRUE");
    db.check("GET @inbox/z file://" + folder).fails(FILE_ERROR, "cannot be the name");
  }

  @Test
  void aConfinedSessionReachesNoFileOutsideItsFolder() throws IOException {
    local("secret.csv", "1");
    local("open/a.csv", "2");
    Files.createSymbolicLink(folder.resolve("open/link.csv"), folder.resolve("secret.csv"));
    put("@inbox/a.csv", "3");
    Session confined =
        db.session().instance().openSession(FileAccess.within(folder.resolve("open")));

    for (String sql :
        List.of(
            "PUT file://../secret.csv @inbox",
            "PUT file://*.csv @inbox",
            "GET @inbox file://..",
            "MOUNT '..' AT 's3://b/'",
            "MOUNT '.' AT 's3://b/'")) {
      assertThatThrownBy(() -> confined.execute(sql)).as(sql).hasMessageContaining("ACCESS_DENIED");
    }
    assertThat(confined.execute("PUT file://a.csv @inbox").rows().size()).isEqualTo(1);
  }

  @Test
  void stagesAtOneUrlShareItsFiles() {
    db.run("CREATE STAGE whole URL = 's3://b'; CREATE STAGE part URL = 'S3://b/in/'");
    put("@part/a.csv", "1");
    db.run("DROP STAGE part");

    db.check("SELECT stage_name, stage_url FROM information_schema.stages")
        .returns("INBOX | NULL", "WHOLE | s3://b/");
    listed("@whole").returns("s3://b/in/a.csv");
    db.check("SELECT METADATA$FILENAME FROM 's3://b/in'").returns("in/a.csv");
    db.check("CREATE STAGE web URL = 'https://b'").fails(INVALID_OPTION, "s3://");
  }

  @Test
  void aMountedFolderIsFollowedAndNeverWritten() throws IOException {
    local("drop/day/a.csv", "1");
    db.run("CREATE STAGE ext URL = 's3://b/in/'; MOUNT '" + folder + "/drop' AT @ext");
    local("drop/b.csv", "2");
    db.check("SELECT METADATA$FILENAME, $1 FROM @ext").returns("in/b.csv | 2", "in/day/a.csv | 1");

    db.run("REMOVE @ext/day");
    Files.delete(folder.resolve("drop/b.csv"));
    listed("@ext").returnsNothing();
    assertThat(folder.resolve("drop/day/a.csv")).exists();

    local("drop/day/a.csv", "33");
    db.check("SELECT $1 FROM @ext").returns("33");
    db.run("UNMOUNT 's3://b/in/'");
    listed("@ext").returnsNothing();
  }

  @Test
  void anIntegrationLimitsTheUrlsOfStages() {
    db.run(
        """
        CREATE STORAGE INTEGRATION i TYPE = EXTERNAL_STAGE STORAGE_PROVIDER = 'S3' ENABLED = TRUE
          STORAGE_ALLOWED_LOCATIONS = ('s3://b/in/') STORAGE_BLOCKED_LOCATIONS = ('s3://b/in/no/');
        CREATE STAGE ext URL = 's3://b/in' STORAGE_INTEGRATION = i""");

    db.check("CREATE STAGE x URL = 's3://c/' STORAGE_INTEGRATION = i")
        .fails(ACCESS_DENIED, "not allowed");
    db.check("LIST @ext/no/").fails(ACCESS_DENIED, "not allowed");
    db.run("ALTER INTEGRATION i SET ENABLED = FALSE");
    columns("\"name\", \"enabled\"", "SHOW STORAGE INTEGRATIONS").returns("I | false");
    assertThat(db.rows("DESC INTEGRATION i"))
        .contains("STORAGE_ALLOWED_LOCATIONS | List | s3://b/in/ | (empty)");
    db.run("DROP STORAGE INTEGRATION i");
    db.check("LIST @ext").fails(UNKNOWN_OBJECT, "Integration I");
  }

  @Test
  void credentialsAreNeitherKeptNorPrinted() {
    String secret =
        " CREDENTIALS = (AWS_KEY_ID = 'hush1' AWS_SECRET_KEY = 'hush2') ENCRYPTION = (MASTER_KEY = 'hush3')";
    db.run(
        "CREATE TABLE t (a INT); CREATE STAGE ext URL = 's3://b/'" + secret,
        "CREATE TASK k AS COPY INTO t FROM 's3://b/'" + secret,
        "CREATE PROCEDURE p() RETURNS INT AS $$ BEGIN COPY INTO t FROM s3://b/"
            + secret
            + "; END $$",
        "CREATE PROCEDURE q() RETURNS INT AS 'BEGIN --\\n COPY INTO t FROM ''s3://b/''"
            + secret.replace("'", "''")
            + "; COPY INTO t FROM s3://b/"
            + secret.replace("'", "\\'")
            + "; END'");

    for (String sql : List.of("SHOW STAGES", "DESC STAGE ext", "SHOW TASKS")) {
      assertThat(db.rows(sql).toString()).doesNotContain("hush");
    }
    assertThat(
            db.session().instance().catalog().objects().stream()
                .map(one -> one.definition().toString()))
        .noneMatch(text -> text.contains("hush"));
    assertThat(
            db.check("CREATE STAGE s CREDENTIALS = (AWS_KEY_ID = 'a' 'hush')").error().getMessage())
        .doesNotContain("hush");
    db.check("SELECT credentials = (a = 'x') FROM (SELECT TRUE credentials, 'x' a)")
        .returns("true");
  }

  @Test
  void aStarGivesNoMetadataAndNoFieldOfCsv() {
    db.run("CREATE FILE FORMAT j TYPE = JSON");
    put("@inbox/a.json", "{\"a\":[7]}");

    db.check("SELECT *, METADATA$FILENAME FROM @inbox (FILE_FORMAT => 'j')")
        .returns("{\"a\":[7]} | a.json");
    db.check("SELECT f.value FROM @inbox (FILE_FORMAT => 'j') s, LATERAL FLATTEN(s.$1:a) f")
        .returns("7");
    db.check("SELECT COUNT(*), MAX(b.$1) FROM @inbox a, @inbox b").returns("1 | {\"a\":[7]}");
    db.check("SELECT * FROM @inbox").fails(INVALID_QUERY, "no column");
  }

  @Test
  void aStageFollowsItsNamedFormat() {
    db.run("CREATE FILE FORMAT f FIELD_DELIMITER = ';'; ALTER STAGE inbox SET FILE_FORMAT = f");
    put("@inbox/a.csv", "a;b|c");
    db.check("SELECT $1, $2, $9 FROM @inbox").returns("a | b|c | NULL");

    db.run("ALTER FILE FORMAT f SET FIELD_DELIMITER = '0x7c'; CREATE FILE FORMAT g CLONE f");
    db.check("SELECT s.$2, s.METADATA$FILE_ROW_NUMBER FROM @inbox (FILE_FORMAT => g) s")
        .returns("c | 1");
    assertThat(db.rows("DESC STAGE inbox"))
        .contains("STAGE_FILE_FORMAT | FIELD_DELIMITER | String | | | ,");
    assertThat(db.rows("DESC FILE FORMAT f")).contains("NULL_IF | List | [\\\\N] | [\\\\N]");
    columns("\"name\", \"type\"", "SHOW FILE FORMATS").returns("F | CSV", "G | CSV");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          SKIP_HEDER = 1 => Did you mean SKIP_HEADER?
          TYPE = JSON SKIP_HEADER = 1 => not an option of a file format of type JSON
          SKIP_HEADER = -1 => not negative
          FIELD_OPTIONALLY_ENCLOSED_BY = '#' => a single quote, a double quote or NONE
          FIELD_DELIMITER = 'aa' RECORD_DELIMITER = 'aab' => cannot hold one another
          PARSE_HEADER = TRUE SKIP_HEADER = 1 => cannot be combined
          ENCODING = 'klingon' => must name a character set
          TYPE = XLS => TYPE must be one of CSV
          """)
  void aWrongOptionOfAFormatIsRefused(String options, String message) {
    db.check("CREATE FILE FORMAT f " + options).fails(INVALID_OPTION, message, "line 1");
  }

  @Test
  void anInferredSchemaMakesATableThatLoadsByName() {
    db.run("CREATE FILE FORMAT f PARSE_HEADER = TRUE");
    put(
        "@inbox/a.csv",
        "id,price,day,ok,note\n1,2.5,2026-01-02,true,\n10,11.25,2026-01-02 10:00:00,false,x\n");
    String infer =
        "TABLE(INFER_SCHEMA(LOCATION => '@inbox', FILE_FORMAT => 'f', IGNORE_CASE => TRUE))";

    db.check("SELECT column_name, type, expression FROM " + infer)
        .returns(
            """
            ID | NUMBER(2, 0) | $1::NUMBER(2, 0)
            PRICE | NUMBER(4, 2) | $2::NUMBER(4, 2)
            DAY | TIMESTAMP_NTZ | $3::TIMESTAMP_NTZ
            OK | BOOLEAN | $4::BOOLEAN
            NOTE | TEXT | $5::TEXT""");
    db.run(
        "CREATE TABLE t USING TEMPLATE (SELECT ARRAY_AGG(OBJECT_CONSTRUCT(*)) FROM " + infer + ")",
        "COPY INTO t FROM @inbox FILE_FORMAT = f MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE");
    db.check(
            "SELECT COUNT(*) FROM TABLE(INFER_SCHEMA(LOCATION => '@inbox', FILE_FORMAT => 'f', FILES => ('a.csv', 'b.csv')))")
        .fails(FILE_ERROR, "'b.csv' was not found");
    db.check("SELECT * FROM t WHERE ok").returns("1 | 2.50 | 2026-01-02 00:00:00 | true | NULL");
  }
}
