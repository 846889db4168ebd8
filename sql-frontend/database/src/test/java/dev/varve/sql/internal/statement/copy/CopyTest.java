package dev.varve.sql.internal.statement.copy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.varve.sql.internal.api.Instances;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest {
  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void open() throws IOException {
    session = Instances.open(DatabaseClock.system()).openSession(FileAccess.within(folder));
    session.execute(
        "CREATE TABLE t (id INT NOT NULL, full_name VARCHAR(5), day DATE DEFAULT '2000-01-01')");
  }

  @Test
  void readCsvGivesNamesThatNeedNoQuotes() throws IOException {
    write("Id;Full Name;Zip\n1;Ann;123\n2;n/a;456\n");

    assertThat(
            rows(
                "SELECT id + 1, full_name, zip || '-' FROM read_csv('f', null_if => ['n/a'], text => 'zip')"))
        .containsExactly("2|Ann|123-", "3|∅|456-");
  }

  @Test
  void parquetIsSavedAndLoadedByItsName() {
    session.execute("CREATE TABLE n AS SELECT 1 AS id, [1, {'a': 2}] AS tags, '007' AS code");
    session.execute("COPY INTO 'n.parquet' FROM n");
    session.execute("COPY INTO n FROM 'n.parquet'");
    session.execute("CREATE TABLE raw (v VARIANT)");
    session.execute("COPY INTO raw FROM 'n.parquet'");

    assertThat(rows("SELECT * FROM n"))
        .containsExactly("1|[1,{\"a\":2}]|007", "1|[1,{\"a\":2}]|007");
    assertThat(rows("SELECT tags[1]:a, code FROM read_parquet('n.parquet')"))
        .containsExactly("2|007");
    assertThat(rows("SELECT v:CODE::TEXT FROM raw")).containsExactly("007");
  }

  @Test
  void eachQueryReadsTheFileAnew() throws IOException {
    write("a\n1\n");
    assertThat(rows("SELECT * FROM read_csv('f')")).containsExactly("1");

    write("a,b\nx,y\n");
    assertThat(rows("SELECT * FROM read_csv('f')")).containsExactly("x|y");
  }

  @Test
  void aJsonFeedAppliesAsChanges() throws IOException {
    write(
        """
        {"id": 1, "at": "2026-02-01", "after": {"tier": "gold"}}
        {"id": 1, "at": "2026-01-01", "after": {"tier": "basic"}}
        """);

    session.execute(
        "APPLY CHANGES INTO dim FROM (SELECT id, at, after:tier::STRING AS tier FROM read_json('f'))"
            + " KEYS (id) SEQUENCE BY at STORED AS SCD TYPE 2");

    assertThat(rows("SELECT * FROM dim ORDER BY valid_from"))
        .containsExactly("1|basic|2026-01-01|2026-02-01", "1|gold|2026-02-01|∅");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          Full Name,ID~Ann,007 => t FROM 'f' => 7|Ann|2000-01-01
          id,extra~7,x => t FROM 'f' MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE => 7|∅|2000-01-01
          7,001,31.01.2026 => t FROM 'f' => 7|001|2026-01-31
          7,, => t FROM 'f' => 7|∅|∅
          x;y~Ann;7 => t (full_name, id) FROM 'f' FILE_FORMAT = (TYPE = CSV FIELD_DELIMITER = ';' SKIP_HEADER = 1) => 7|Ann|2000-01-01
          id,day~7,03/04/2026 => t FROM 'f' DATE_ORDER = 'dmy' => 7|∅|2026-04-03
          id,day~7,2026|03|04 => t FROM 'f' FILE_FORMAT = (DATE_FORMAT = 'YYYY|DD|MM') => 7|∅|2026-04-03
          {"id": "7", "day": null} => t FROM 'f' => 7|∅|∅
          """)
  void loads(String lines, String statement, String row) throws IOException {
    write(lines.replace('~', '\n'));

    assertThat(session.execute("COPY INTO " + statement).updateCount()).isEqualTo(1);
    assertThat(rows("SELECT * FROM t")).containsExactly(row);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id~1~x => 'f' => f, line 3: Column id:
          id~1~1.4 => 'f' => f, line 3: Column id: '1.4' would not be kept whole
          id,day~1,31.01.2026 10:00 => 'f' => line 2: Column day: '31.01.2026 10:00' would not be kept whole
          id,day~1,2026-01-31T00:00:00+09:00 => 'f' => would not be kept whole
          id,full_name~1,Ann~2,Roberta => 'f' => f, line 3: Column full_name:
          id,full_name~1,Ann~,Bob => 'f' => f, line 3: The column ID is NOT NULL
          id,day~1,03/04/2026 => 'f' => Set DATE_ORDER = 'dmy' or DATE_ORDER = 'mdy'
          id,ful_name~1,Ann => 'f' => Did you mean FULL_NAME?
          1,Ann => 'f' => have 2 fields, but there are 3 columns to fill
          id~1 => 'f' ON_ERROR = CONTINUE => ON_ERROR = CONTINUE is not supported
          id~1 => 'f' FILE_FORMAT = (ESCAPE = 'x') => ESCAPE is not a supported option
          id~1 => 'f' ENCODING = 'martian' => ENCODING = 'martian' is not valid
          id~1 => 'missing' => Cannot read missing: there is no such file or folder
          id~1 => 'https://example.com/f' => other URLs are not supported
          id~1 => '../f' => outside the folder
          """)
  void aFailedLoadNamesItsCauseAndLoadsNothing(String lines, String from, String message)
      throws IOException {
    write(lines.replace('~', '\n'));

    assertThatThrownBy(() -> session.execute("COPY INTO t FROM " + from))
        .hasMessageContaining(message);
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.tsv", "out.jsonl", "out.csv.gz"})
  void everyTypeComesBackAsItWasSaved(String file) {
    session.execute(
        "CREATE TABLE a (n NUMBER(38,9), f FLOAT, b BOOLEAN, s STRING, x BINARY, d DATE, t TIME,"
            + " ntz TIMESTAMP_NTZ, ltz TIMESTAMP_LTZ, tz TIMESTAMP_TZ, v VARIANT)");
    session.execute(
        """
        INSERT INTO a SELECT 12345678901234567890.123456789, 0.1::FLOAT + 0.2::FLOAT, TRUE, '001', TO_BINARY('00FF'),
          '0001-01-01', '01:02:03.000000004', '2026-01-01 00:00:00.123456789', '2026-01-01 00:00:00',
          '2026-01-01 00:00:00 +0530', PARSE_JSON('{"a": [1, "x,y"]}')
        """);
    session.execute("INSERT INTO a (f, s, v) SELECT 'NaN'::FLOAT, '', TO_VARIANT('text')");
    session.execute("INSERT INTO a (n) VALUES (NULL)");

    assertThat(rows(roundTrip("a", file))).isEqualTo(rows("SELECT * FROM a"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void anyTextComesBackAsItWasSaved(int width) {
    String[] parts = {
      "a", ",", ";", "\t", "|", "\"", "\n", "\r", " ", "\u3000", "\u2003", "\f", "#", "\\N", "NULL",
      "1", "野"
    };
    Random random = new Random(width);
    for (int trial = 0; trial < 100; trial++) {
      session.execute("CREATE OR REPLACE TABLE a (x STRING" + (width == 2 ? ", y STRING)" : ")"));
      for (int row = random.nextInt(4); row >= 0; row--) {
        List<Value> values =
            IntStream.range(0, width)
                .mapToObj(
                    i ->
                        random
                            .ints(random.nextInt(3), 0, parts.length)
                            .mapToObj(p -> parts[p])
                            .collect(joining()))
                .map(text -> random.nextInt(5) == 0 ? Value.NULL : Value.of(text))
                .toList();
        session.execute("INSERT INTO a VALUES (?" + ", ?".repeat(width - 1) + ")", values);
      }

      assertThat(rows(roundTrip("a", "out.csv"))).isEqualTo(rows("SELECT * FROM a"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          id,day~7,can't say -> 7|∅|∅
          id,day~7,13/04/26 -> 7|∅|2026-04-13
          id,day~7,46125 -> 7|∅|2026-04-13
          id,day~7,13APR2026 -> 7|∅|2026-04-13
          id;day~7.000;2026-04-13 -> 7000|∅|2026-04-13
          id,day~7 -> 7|∅|∅
          id,extra~7,x -> 7|∅|2000-01-01
          id,full_name~7,"Ann -> 7|"Ann|2000-01-01
          id,full_name~7,Ann~END, -> 7|Ann|2000-01-01
          """)
  void theFirstOptionThatAFailedLoadAdvisesLoadsTheFile(String lines, String row)
      throws IOException {
    write(lines.replace('~', '\n'));
    String copy = "COPY INTO t FROM 'f' ";
    Matcher advice =
        Pattern.compile("[A-Z_]+ = ('([^']|'')*'|\\w+)")
            .matcher(catchThrowable(() -> session.execute(copy)).getMessage());

    assertThat(advice.find()).isTrue();
    session.execute(copy + advice.group());
    assertThat(rows("SELECT * FROM t")).containsExactly(row);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          v~1~2~3~- -> 1~2~3~∅
          v~1~2~$3 -> 1~2~3
          v~2026-01-31~46125 -> 2026-01-31~2026-04-13
          v~03/04/2026 -> 2026-04-03
          1~2 -> 1~2
          """)
  void theFirstOptionThatAFailedQueryAdvisesReadsTheFile(String lines, String values)
      throws IOException {
    write(lines.replace('~', '\n'));
    Matcher advice =
        Pattern.compile("\\w+ => ('[^']*'|\\w+)")
            .matcher(catchThrowable(() -> rows("SELECT * FROM read_csv('f')")).getMessage());

    assertThat(advice.find()).isTrue();
    assertThat(String.join("~", rows("SELECT * FROM read_csv('f', " + advice.group() + ")")))
        .isEqualTo(values);
  }

  @Test
  void warnsOfAColumnThatNothingFills() throws IOException {
    write("id\n1\n");

    assertThat(session.execute("COPY INTO t FROM 'f'").warnings())
        .containsExactly("f has no column FULL_NAME, which is left NULL");
  }

  @Test
  void aLoneVariantColumnHoldsWholeRecords() throws IOException {
    session.execute("CREATE TABLE raw (v VARIANT)");
    write("{\"a\":1}\n{\"b\":[true]}\n");

    session.execute("COPY INTO raw FROM 'f' FILE_FORMAT = (TYPE = JSON)");
    session.execute("COPY INTO 'out.json' FROM raw");

    assertThat(folder.resolve("out.json")).hasSameTextualContentAs(folder.resolve("f"));
  }

  @Test
  void savingFollowsItsOptions() {
    session.execute(
        "COPY INTO 'out' FROM (SELECT NULL, '-', '2026-01-31'::DATE) HEADER = FALSE"
            + " FILE_FORMAT = (FIELD_DELIMITER = ';' NULL_IF = ('-') DATE_FORMAT = 'DD.MM.YYYY')");

    assertThat(folder.resolve("out")).hasContent("-;\"-\";31.01.2026");
  }

  @ParameterizedTest
  @CsvSource({
    "DATE, 2026-01-01 00:00:00, 2026-01-01 10:00:00",
    "DATE, 31.01.2026, 31.01.2026 10:00",
    "TIMESTAMP(3), 2026-01-01 10:00:00.001, 2026-01-01 10:00:00.0001"
  })
  void theTimesOfAHistoryAreNeverRounded(String type, String exact, String finer)
      throws IOException {
    session.execute(
        "CREATE TABLE h (id INT, f %1$s, t %1$s, PERIOD FOR p (f, t), PRIMARY KEY (id, p WITHOUT OVERLAPS))"
            .formatted(type));
    write("id,f,t\n1," + exact + ",\n");
    session.execute("COPY INTO h FROM 'f'");
    write("id,f,t\n2," + finer + ",\n");

    assertThatThrownBy(() -> session.execute("COPY INTO h FROM 'f'"))
        .hasMessageContainingAll("column F of f", "is finer than");
    assertThat(rows("SELECT id FROM h")).containsExactly("1");
  }

  @Test
  void aFileIsReplacedOnlyOnRequestAndOnlyByAWholeResult() throws IOException {
    write("old");

    assertThatThrownBy(() -> session.execute("COPY INTO 'f' FROM t"))
        .hasMessageContaining("Add OVERWRITE = TRUE");
    assertThatThrownBy(() -> session.execute("COPY INTO 'f' FROM (SELECT 1 / 0) OVERWRITE = TRUE"))
        .hasMessageContaining("DIVISION_BY_ZERO");
    assertThat(folder.resolve("f")).hasContent("old");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM read_csv('f')",
        "SELECT * FROM read_json('f')",
        "COPY INTO u FROM 'f'",
        "COPY INTO 'f' FROM u"
      })
  void aSessionWithoutFileAccessIsRefused(String statement) {
    Session confined = session.instance().openSession(FileAccess.NONE);
    confined.execute("CREATE TABLE u (a INT)");

    assertThatThrownBy(() -> confined.execute(statement)).hasMessageStartingWith("ACCESS_DENIED");
  }

  /** Saves a table and loads it into another, and gives the query that reads that one. */
  private String roundTrip(String table, String file) {
    session.execute("COPY INTO '" + file + "' FROM " + table + " OVERWRITE = TRUE");
    session.execute("CREATE OR REPLACE TABLE back LIKE " + table);
    session.execute("COPY INTO back FROM '" + file + "'");
    return "SELECT * FROM back";
  }

  private void write(String text) throws IOException {
    Files.writeString(folder.resolve("f"), text);
  }

  private List<String> rows(String query) {
    Result result = session.execute(query);
    PrintedRows printed = PrintedRows.of(result.fields(), result.rows(), Formats.DEFAULT);
    return IntStream.range(0, printed.size())
        .mapToObj(
            row ->
                IntStream.range(0, printed.width())
                    .mapToObj(column -> Objects.requireNonNullElse(printed.text(row, column), "∅"))
                    .collect(joining("|")))
        .toList();
  }
}
