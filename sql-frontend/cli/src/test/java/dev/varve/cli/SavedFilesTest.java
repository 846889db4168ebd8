package dev.varve.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Two snapshots of which one was saved differently. In the tables a tilde ends a line, and a result
 * is its rows without their periods.
 */
class SavedFilesTest {
  private static final Pattern ADVICE =
      Pattern.compile("(--[a-z-]+)(?:[ =]('[^']*'|\\S*[^\\s,.]))?");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id,v~1,2.50~2,3.00~3, => id,v~1,2.5~2,3~3,n/a
          id,v~1,2.50~2,3 => id,v~1,2.5~2,3
          id,v~1,2019-03-25~2, => id,v~1,2019-03-25 00:00:00~2,#N/A
          id,v~1,2019-03-25~2,2021-11-30 => id,v~1,3/25/19~2,11/30/21
          id,v~1,2019-03-25~2,2021-11-30 => id,v~1,25/03/19~2,30/11/21
          id,v~1,2019-03-04~2,2021-11-01 => id,v~1,04/03/2019~2,01/11/2021
          id,v~1,1955-03-25~2,2001-11-30 => id,v~1,25-Mar-55~2,30-Nov-01
          id,v~1,2019-03-25~2,2021-11-30 => id,v~1,43549~2,44530
          id,v~1,2019-03-25 12:00:00 => id,v~1,43549.5
          id,v~1,2019-03-25~2,2021-11-30 => id,v~1,20190325~2,"Tuesday, November 30, 2021"
          id,v~2019-03-25,a~2021-11-30,b => id,v~3/25/2019,a~11/30/2021,b
          id,v~007,a~042,b~113,c => id,v~7,a~42,b~113,c
          id,v~1,02134~2,SW1A => id,v~1,2134~2,SW1A
          id,v~001,a~002,b => id,v~="001",a~"=""002\"\"\",b
          id,v~1,a~2,b => id,v~1.0,a~2.0,b
          id,v~1,2026-01-05T09:00:00+09:00 => id,v~1,2026-01-05T00:00:00Z
          id,v~1,Y~2,N => id,v~1,1~2,0
          id,v~1,yes~2,no => id,v~1,YES~2,NO
          id,v~1,true~2,false => id,v~1,1~2,0
          id,v~1,true~2,false => id,v~1,YES~2,no
          id,v~1,5~2,6 => id,v~,kg~1,5~2,6
          id,v~1,a~2,b => ,id,v~0,2,b~1,1,a
          id,v~1,a~2,b => Unnamed: 0,id,v~7,2,b~3,1,a
          id,v~1,a~2,b => index,id,v~0,2,b~1,1,a
          id,v,n~1,a,10~2,b,20 => id,v,n~1,a,10~2,b,20~Total,2 items,30
          id,v,n~x,a,10~y,b,20 => id,v,n~x,a,10~y,b,20~Grand Total:,,30~,,~Exported by finance,,
          id,v,n~1,a,10~2,b,20 => id,v,n~1,a,10~2,b,20~~Source: warehouse~2 rows selected.
          id;v;n~1;a;1,5~2;b;2,25 => id;v;n~1;a;1,5~2;b;2,25~;合計;3,75
          """)
  void aCleanTwinStartsNoVersion(String january, String february) throws IOException {
    Run run = history(january, february, List.of());

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out().lines().skip(1))
        .hasSize(january.split("~", -1).length - 1)
        .allMatch(row -> row.endsWith(",2026-01-31,"));
    assertThat(history(february, january, List.of()).out().lines().skip(1))
        .isNotEmpty()
        .allMatch(row -> row.endsWith(",2026-01-31,"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id,v~1,2.50~2,3.10~3, => id,v~1,2.5~2,3.1~3,TBD => 28.csv, line 4: Column v: 'TBD' => 1,2.5~2,3.1~3,
          id,v~1,2~2,3~3, => id,v~1,2~2,3~3,- => 28.csv, line 4: Column v: '-' => 1,2~2,3~3,
          id,v~1,a~2, => id,v~1,a~2,n/a => 28.csv, line 3: Column v: 'n/a' is a text here => 1,a~2,
          id,v~1,a~2, => id,v~1,a~2,"" => 28.csv, line 3: Column v: '' is a text here => 1,a~2,
          id,v~1,1.5~2,2.25 => id,v~1,"1,5"~2,"2,25" => could be a number with a decimal comma => 1,1.5~2,2.25
          id,v~x,a~y,b => id,v~x,a~y,b~Generated on,2026-02-28 => The row of 'Generated on' => x,a~y,b
          id,v,n~x,a,1~y,b,3 => id,v,n~x,a,1~y,b,3~Average,,2 => The row of 'Average' => x,a,1~y,b,3
          id,v,n~x,a,1~y,b,3 => id,v,n~x,a,1~y,b,3~,,4 => The row of '4' => x,a,1~y,b,3
          id,v~1,a~2, => id,v~1,a~2,#REF! => 28.csv, line 3: Column v: '#REF!' => 1,a~2,
          id,v~1,2.5~2,-3 => id,v~1,$2.50~2,($3.00) => 28.csv, line 2: Column v: '$2.50' => 1,2.5~2,-3
          id,v~1,2.50~2,3.1 => id,v~1,2.5~2,3.1 => '2.5' is written '2.50' at => 1,2.5~2,3.1
          id,v~07,a~0042,b => id,v~7,a~42,b => '7' is written '07' at => 7,a~42,b
          id,v~1,3/25/19 => id,v~1,03/25/19 => '03/25/19' is written '3/25/19' => 1,2019-03-25
          id,v~1,2019-03-25 => id,v~2,43550 => '43550' is not a date => 1,2019-03-25~2,2019-03-26
          id,v~1,2019-03-25 => id,v~2,03/04/2019 => could be day first or month first => 1,2019-03-25~2,2019-04-03
          id,v~1,2019-03-25 => id,v~2,25-Mar-69 => has a two-digit year => 1,2019-03-25~2,2069-03-25
          id,v~1,2026-01-01 09:00Z => id,v~1,2026-01-01 09:00 => has no UTC offset => 1,2026-01-01 09:00:00+00:00
          id,v~x,a~y,b => id,v~x,a~y,b~Source: warehouse, => line 4: The row of 'Source: warehouse' => x,a~y,b
          id,v~x,1~y,2 => id,v~x,1~y,2~Total,4 => line 4: The row of 'Total' => x,1~y,2
          id,v~1,1~2,2 => id,v~1,1~2,2~Yhteensä,3 => line 4: The row of 'Yhteensä' => 1,1~2,2
          id,v~1,a~2, => id,v~1,a~2 => line 3: The row has 1 field => 1,a~2,
          id,v~1,a => id,v~1,"a => A quote is never closed => 1,a~1,\"\"\"a"
          id,v~1,a => id,v;w~1,a;b => could be the delimiter => 1,a,~1,,a;b
          id,v~1,1234 => id,v~1,"1,234" => could be a fraction => 1,1234~1,1.234
          id,v,w~1,a,b => Who,,What,~id,v,w,~1,a,b, => Column 2 has values but no name => 1,a,b
          """)
  void aDoubtIsRefusedAndItsAdviceWorks(
      String january, String february, String message, String rows) throws IOException {
    Run refused = history(january, february, List.of());
    Run advised = history(january, february, advice(refused));

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(message);
    assertThat(values(advised)).as(refused.err() + advised.err()).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id,v~123456789012,a => id,v~1.23457E+11,a => '1.23457E+11' looks like '123456789012'
          id,v~1,2026-01-05 09:30:15 => id,v~1,1/5/2026 9:30 => '1/5/2026 9:30' looks like '2026-01-05 09:30:15'
          id,v~1234567890123456789,a => id,v~1234567890123450000,a => looks like '1234567890123456789'
          id,v~1,0.30000000000000004 => id,v~1,0.3 => looks like '0.30000000000000004'
          id,v~1,0.123456789012345 => id,v~1,0.123456789 => looks like '0.123456789012345'
          id,v~1,09:30:00 => id,v~1,9:30 AM => '9:30 AM' is written '09:30:00'
          id,v~1,0.25~2,0.5 => id,v~1,25%~2,50% => '25%' is not a plain number
          id,v~1,SEPT2 => id,v~1,2-Sep => '2-Sep' looks like a value that a spreadsheet has spoilt
          id,v~1,7~2,2.50 => id,v~1,about 7~2,2.5 => 'about 7' is not a plain number
          id,v~1,2.50~2,A7 => id,v~1,2.5~2,A7 => The column is text because of 'A7'
          id,v~1,2019-02-28~2,2019-03-01 => id,v~1,2019-02-30~2,2019-03-01 => '2019-02-30' is not a date
          id,v~ab,1 => id,v~AB,1 => 'AB' is written 'ab'
          id,v~1,2019-03-25~2,2019-03-26 => id,v~1,25. März 2019~2,26. März 2019 => '25. März 2019' is not a date
          """)
  void whatCannotBeMendedIsRefusedUnlessItIsText(String january, String february, String message)
      throws IOException {
    Run refused = history(january, february, List.of());

    assertThat(refused.err()).contains(message, "2026-02-28.csv, line 2");
    assertThat(values(history(january, february, advice(refused))))
        .contains(february.split("~", -1)[1]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id,v,n~Shell,oil,3~Total,gas,5 => id,v,n~Shell,oil,3~Total,gas,5 => Shell,oil,3~Total,gas,5
          id,v~a,x~b,y => id,v~a,x~b, => a,x~b,y~b,
          id,v~1,a~2,b => id,v~1,a~2B,b => 1,a~2,b~2B,b
          id,v~1,2019-03-25~2,2019-03-26 => id,v~1,2019-03-25~2,2001? => 1,2019-03-25~2,2019-03-26~2,2001?
          id,v~1,5~2,6~3,7~4,8 (9) => id,v~1,5~2,6~3,7~4,8 (9) => 1,5~2,6~3,7~4,8 (9)
          id,v~1,1.9~2,1.1 => id,v~1,1.10~2,1.1 => 1,1.9~1,1.10~2,1.1
          id,v~007,a~7,b => id,v~007,a~7,b => 007,a~7,b
          id,v~1,NA~2,DE => id,v~1,NA~2,FR => 1,NA~2,DE~2,FR
          id,v~1,1234567890123450001 => id,v~1,1234567890123450002 => 1,1234567890123450001~1,1234567890123450002
          id,v~1,1.2.10 => id,v~1,1.2.11 => 1,1.2.10~1,1.2.11
          id,v~1,a~1,a => id,v~1,a => 1,a
          """)
  void dataThatOnlyLooksOddIsKept(String january, String february, String rows) throws IOException {
    Run run = history(january, february, List.of());

    assertThat(values(run)).as(run.err()).isEqualTo(rows);
  }

  @Test
  void skippingOneFilesFooterLosesNoDataOfAnother() throws IOException {
    String clean = "id,v~x,1~y,2";
    Run refused = history(clean, clean + "~Total,4", List.of("--skip-footer", "1"));
    List<String> options = new ArrayList<>(advice(refused));
    options.addAll(List.of("--skip-footer", "1"));

    assertThat(refused.err()).contains("2026-01-31.csv seems to end with data");
    assertThat(values(history(clean, clean + "~Total,4", options))).isEqualTo("x,1~y,2");
  }

  @Test
  void theAdvisedEncodingIsForTheOneFile() throws IOException {
    Path january = Files.writeString(folder.resolve("2026-01-31.csv"), "id,v\n1,Zoë\n");
    Path february =
        Files.writeString(
            folder.resolve("2026-02-28.csv"), "id,v\n1,Zoë\n", Charset.forName("windows-1252"));
    Run refused = history(january, february, List.of());

    assertThat(refused.err()).contains("2026-02-28.csv, line 2: The text is not UTF-8");
    assertThat(values(history(january, february, advice(refused)))).isEqualTo("1,Zoë");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          1767605400 => 2026-01-05 09:30:00+00:00
          1767605400000 => 2026-01-05 09:30:00+00:00
          1767605400000000000 => 2026-01-05 09:30:00+00:00
          46027.3958333 => 2026-01-05 09:30:00
          202601050930 => 2026-01-05 09:30:00
          20260105093000123 => 2026-01-05 09:30:00.123
          05-JAN-26 09.30.00.000000 PM => 2026-01-05 21:30:00
          2026-01-05-09.30.00.000000 => 2026-01-05 09:30:00
          05JAN2026:09:30:00 => 2026-01-05 09:30:00
          1/25/26 => 2026-01-25
          """)
  void theAdviceForATimeReadsIt(String written, String time) {
    Run refused = changes("id,at~1," + written, List.of());

    assertThat(refused.status()).isEqualTo(2);
    assertThat(changes("id,at~1," + written, advice(refused)).out())
        .as(refused.err())
        .endsWith("," + time + ",\n");
  }

  @Test
  void aTimeIsNeverDatedInAnotherAge() {
    String compact = "id,at~1,20260105093000";

    assertThat(changes(compact, List.of()).out()).endsWith(",2026-01-05 09:30:00,\n");
    assertThat(changes(compact, List.of("--time-unit", "milliseconds")).err())
        .contains("Leave out --time-unit");
    assertThat(changes("id,at~1,1767605400", List.of("--time-unit", "milliseconds")).err())
        .contains("--time-unit seconds");
  }

  @ParameterizedTest
  @CsvSource({"op=D,INSERT,DELETE", "op=x,I,removed", "op=Y,0,1", "op,I,X"})
  void theAdviceForADeletionEndsTheVersion(String option, String kept, String deleted) {
    String feed = "id,op,at~1,%s,2026-01-01~1,%s,2026-01-05".formatted(kept, deleted);
    Run refused = changes(feed, List.of("--deleted", option));
    String advised = refused.err().replaceFirst("(?s).*--deleted (\\S+)\\.\n", "$1");

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("line 3");
    assertThat(changes(feed, List.of("--deleted", advised)).out())
        .endsWith(",2026-01-01,2026-01-05\n");
  }

  /** The first option that a message names, with its value. */
  private static List<String> advice(Run refused) {
    Matcher option =
        ADVICE.matcher(refused.err().substring(refused.err().lastIndexOf("varve:") + 1));
    assertThat(option.find()).as(refused.err()).isTrue();
    return option.group(1).equals("--ragged")
        ? List.of("--ragged")
        : List.of(option.group(1) + "=" + CharMatcher.is('\'').trimFrom(option.group(2)));
  }

  private static String values(Run run) {
    return run.out()
        .lines()
        .skip(1)
        .map(row -> row.replaceFirst(",[^,]*,[^,]*$", ""))
        .collect(joining("~"));
  }

  private Run history(String january, String february, List<String> options) throws IOException {
    return history(
        Files.writeString(folder.resolve("2026-01-31.csv"), january.replace('~', '\n')),
        Files.writeString(folder.resolve("2026-02-28.csv"), february.replace('~', '\n')),
        options);
  }

  private static Run history(Path january, Path february, List<String> options) {
    Stream<Object> fixed =
        Stream.of("history", january, february, "--key=id", "--snapshots", "--format=csv");
    return Run.varve(Stream.concat(fixed, options.stream()).toArray());
  }

  private static Run changes(String lines, List<String> options) {
    Stream<String> fixed = Stream.of("history", "-", "--key=id", "--time=at", "--format=csv");
    return Run.withInput(
        lines.replace('~', '\n'), Stream.concat(fixed, options.stream()).toArray());
  }
}
