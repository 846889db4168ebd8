package dev.varve.spark.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.spark.LocalSpark;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each expected CSV is what {@code varve history --format csv} prints for the same arguments. */
class HistoryJobTest {
  @TempDir Path folder;

  @Test
  void spellsAsTheCommandLineDoes() throws IOException {
    write(
        "a.csv",
        """
        \uFEFFId,Full name,zip,price,ok,at
        10,"a, b",007,2.25,TRUE,2026-03-01T09:30
        9," x",="001",3,false,2026-03-01 10:00:00.500
        10,"a, b",007,2.25,true,2026-03-02

        10,'=1+1,"",n/a,\\N,2026-03-03
        """);

    assertThat(run("@a.csv --key id --time at --open-end 9999-12-31"))
        .isEqualTo(
            """
            Id,Full name,zip,price,ok,at,valid_from,valid_to
            9," x",001,3,false,2026-03-01 10:00:00.5,2026-03-01 10:00:00.5,9999-12-31 00:00:00
            10,"a, b",007,2.25,true,2026-03-02 00:00:00,2026-03-01 09:30:00,2026-03-03 00:00:00
            10,'=1+1,"",,,2026-03-03 00:00:00,2026-03-03 00:00:00,9999-12-31 00:00:00
            """);
  }

  @Test
  void takesTieBreaksLineOrderDeletionsAndEpochTimes() throws IOException {
    write("a.csv", "id;v;ms;lsn;op\nk;first;1000;10;u\nk;low;1000;9;u\nk;x;2500;1;X\n");
    write("b.csv", "op;LSN;ms;id;v\nu;10;1000;k;second\nu;10;1000;k;third\n");

    assertThat(
            run(
                "@a.csv @b.csv --key id --time ms --time-unit milliseconds --tie-break lsn"
                    + " --line-order --deleted op=x --except ms,op --delimiter ;"))
        .isEqualTo(
            """
            id,v,lsn,valid_from,valid_to
            k,third,10,1970-01-01 00:00:01+00:00,1970-01-01 00:00:02.5+00:00
            """);
  }

  @Test
  void datesSnapshotsByTheirNames() throws IOException {
    write("s-2026-03-01.csv", "\"id\",\"v\"\n\"1\",\"\"\n");
    write("s-20260101.csv", "id,v\n1,a\n2,b\n");
    write("s-2026-02-01.csv", "id,v\n");

    assertThat(run("@s-2026-03-01.csv @s-20260101.csv @s-2026-02-01.csv --key id --snapshots"))
        .isEqualTo(
            """
            id,v,valid_from,valid_to
            1,a,2026-01-01,2026-02-01
            1,,2026-03-01,
            2,b,2026-01-01,2026-02-01
            """);
  }

  @Test
  void readsAFolderOfParquetAndWritesEitherFormat() throws IOException {
    LocalSpark.session()
        .sql(
            """
            SELECT 1 AS `a.b`, 0.1F AS f, 2.50 AS d, v, at FROM VALUES
              ('x', TIMESTAMP '2026-03-01 00:00:00Z'), ('y', TIMESTAMP '2026-03-05 00:00:00Z') AS t (v, at)
            """)
        .write()
        .parquet(folder.resolve("written").toString());
    Files.move(folder.resolve("written"), folder.resolve("in[1]%20"));

    assertThat(run("@in[1]%20 --key a.b --time at --except at --as-of 2026-03-02 --line-order"))
        .isEqualTo(
            "a.b,f,d,v,valid_from,valid_to\n1,0.1,2.50,x,2026-03-01 00:00:00,2026-03-05 00:00:00\n");
    Files.move(folder.resolve("out"), folder.resolve("first"));
    assertThat(run("@in[1]%20 --key a.b --time at --format parquet")).isEmpty();
    assertThat(LocalSpark.session().read().parquet(folder.resolve("out").toString()).count())
        .isEqualTo(2);
  }

  @Test
  void anEmptyHistoryHasItsHeader() throws IOException {
    write("a.csv", "id,at\n");

    assertThat(run("@a.csv --key id --time at")).isEqualTo("id,at,valid_from,valid_to\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          1,2026-03-01,a/1,2026-03-01,b | | For key (id = 1) at 2026-03-01T00:00:00Z
          1,2026-03-01,a/,2026-03-01,b  | | a.csv, line 3: The key id is empty.
          1,,a                          | | a.csv, line 2: The row has no time in at.
          1,03/04/2026,a                | | a.csv, line 2: '03/04/2026' in at is not a time like
          1,2026-03-01,"1,234.5"        | | a.csv, line 2: '1,234.5' in v is not spelled like 1234.5
          1,2026-03-01                  | | a.csv, line 2: The row has 2 fields, but the header has 3.
          1,2026-03-01,"a/2,2026-03-01,b | | a.csv, line 2: A quote is never closed.
          1,2026-03-01,é                | | a.csv is in another encoding
          1,2026-03-01,maybe | --deleted v      | line 2: Does 'maybe' mark a deletion?
          1,2026-03-01,D     | --deleted v=gone | holds 'd', which --deleted does not name
          1,2026-03-01,a     | --track w        | --track names the column 'w', but the files have only: id, at, v.
          1,2026-03-01,a     | --sheet one      | The Spark job does not take --sheet.
          1,2026-03-01,a     | @missing.csv     | There is no file or folder
          """)
  void refusesBadInputAndWritesNothing(String rows, String more, String message)
      throws IOException {
    String lines = rows.replaceAll("/(?=\\d?,)", "\n");
    Files.writeString(folder.resolve("a.csv"), "id,at,v\n" + lines + "\n", ISO_8859_1);

    assertThat(run("@a.csv --key id --time at" + (more == null ? "" : " " + more)))
        .startsWith("varve: ")
        .contains(message)
        .hasLineCount(1);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void leavesAnExistingFolderAlone() throws IOException {
    write("a.csv", "id,at\n");
    Files.createDirectory(folder.resolve("out"));

    assertThat(run("@a.csv --key id --time at")).contains("out exists already");
    assertThat(folder.resolve("out")).isEmptyDirectory();
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  /** The CSV, or else the error. In the arguments, @ stands for the folder. */
  private String run(String arguments) throws IOException {
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    String[] words =
        Stream.of((arguments + " --output @out").split(" ", -1))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new);
    // The job changes the settings of its session.
    SparkSession own = LocalSpark.session().newSession();
    SparkSession.setActiveSession(own);
    try {
      if (HistoryJob.run(() -> own, new PrintStream(errors, true, UTF_8), words) != 0) {
        return errors.toString(UTF_8);
      }
    } finally {
      SparkSession.setActiveSession(LocalSpark.session());
    }
    StringBuilder csv = new StringBuilder();
    try (Stream<Path> parts = Files.list(folder.resolve("out"))) {
      for (Path part : parts.filter(file -> file.toString().endsWith(".csv")).sorted().toList()) {
        csv.append(Files.readString(part));
      }
    }
    return csv.toString();
  }
}
