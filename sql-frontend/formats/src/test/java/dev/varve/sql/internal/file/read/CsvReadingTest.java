package dev.varve.sql.internal.file.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.internal.error.SqlError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
  private static final String CLEAN =
      """
      id,full name,price,since
      1,Zoë Müller,1234.50,2026-01-31
      2,,7.25,2026-02-03
      """;

  static Stream<String> savedForms() {
    String german = CLEAN.replace(',', ';').replace('.', ',');
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip(),
        CLEAN.replace(',', ';'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n  \n,,,\n"),
        CLEAN.replaceAll("(?m)(?<=^|,)([^,\n]*)(?=[,\n])", "\"$1\""),
        CLEAN.replace("id,", "\"id\",") + "\"\",\"\",\"\",\"\"\n",
        CLEAN.replace("id,full name", "ID ,Full  Name"),
        CLEAN.replace("1234.50", "\"1,234.50\""),
        CLEAN.replace("1234.50", "1.23450E+03"),
        CLEAN.replace("2026-01-31", "1/31/2026").replace("2026-02-03", "2/3/2026"),
        "Customers\n\n" + CLEAN,
        "Customers,,,\n,,,\n" + CLEAN,
        "# Exported: today, by Ann\n# Source: here\n" + CLEAN,
        "Customers, January\n" + CLEAN,
        "Saved by:,Ann,,\nOn:,2026-03-01,,\n\n" + CLEAN,
        "Who,,What,\n" + CLEAN,
        "sep=;\r\n" + german,
        german,
        german.replace("1234,50", "1.234,50"),
        german.replace("1234,50", "1\u00A0234,50"),
        "Customers, 2026\n" + german);
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsASavedFormAsTheCleanFile(String text) {
    assertClean(Reading.of(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "X-UTF-32BE-BOM"})
  void aByteOrderMarkOverrulesTheStatedEncoding(String encoding) {
    assertClean(Reading.of(CLEAN.getBytes(Charset.forName(encoding)), "encoding", "latin1"));
    assertClean(Reading.of(CLEAN.getBytes(Charset.forName(encoding))));
  }

  @Test
  void unpacksGzip() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(CLEAN.getBytes(UTF_8));
    }

    assertClean(Reading.of(packed.toByteArray()));
  }

  @ParameterizedTest
  @CsvSource({
    "shift_jis,キャベツ",
    "euc-jp,たまねぎ",
    "windows-1252,São João",
    "windows-1250,Łódź",
    "utf-16le,Ann"
  })
  void asksForAnyOtherEncoding(String encoding, String text) {
    byte[] content = ("id,name\n1," + text + "\n").getBytes(Charset.forName(encoding));

    assertThatThrownBy(() -> Reading.of(content)).hasMessageContaining("as in encoding=");
    assertThat(Reading.of(content, "encoding", encoding).rows()).containsExactly("1|" + text);
  }

  @Test
  void namesTheLineOfAStrayByteInUtf8() {
    byte[] content = "id,name\n1,José\n2,x\n".getBytes(UTF_8);
    content[content.length - 2] = (byte) 0xE9;

    assertThatThrownBy(() -> Reading.of(content))
        .hasMessageContaining("f, line 3: The text is not UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          a,b/1,2/3,4,5 => line 3: The row has 3 fields, but line 1 has 2. Mend it, or set ragged=true
          a,b/"x/y",2/3 => line 4: The row has 1 field,
          a,b/x,y,z/x,y,z => line 2: The row has 3 fields
          a,b/1,y,z/2,y,z => line 2: The row has 3 fields
          a;b/1;2,5/2;3,5/3;4,5/4;5;6,5/5;6,5 => line 5: The row has 3 fields
          a,b/1,"open/2,x => line 2: A quote is never closed
          a,b/1,"5" nails => line 2: A quoted field goes on after its closing quote
          a,b;c/1,2;3 => Both ',' and ';' could be the delimiter. Set delimiter=, or delimiter=;
          1,Ann/2,Bob => line 1: This should name the columns, but looks like data
          a,A/1,2 => Columns 1 and 2 are both named 'A'
          Who,,What,/id,name,a,b/w,x,y,z => Column 2 has values but no name. If the header comes later, set skip=1
          a,b/x,1/Total,2 => line 3: The row of 'Total' looks like a total or a note. Leave out the footer with skip_footer=1
          a,b/1,1/Subtotal,1/2,5 => line 3: The row of 'Subtotal' looks like a total or a note. Remove it
          a,b/x,1/a,b/y,2 => line 3: The row repeats the header
          a,b/x,1/\uFEFFa,b => line 3: The row repeats the header
          / => f is empty
          """)
  void refusesWhatItCannotReadSafely(String lines, String message) {
    assertThatThrownBy(() -> Reading.of(lines.replace('/', '\n'))).hasMessageContaining(message);
  }

  @Test
  void padsAndCutsUnevenRowsOnRequestAndSaysSo() {
    Reading reading = Reading.of("a,b\n1,2\n3\n4,5,6\n", "ragged", "true");

    assertThat(reading.rows()).containsExactly("1|2", "3|∅", "4|5");
    assertThat(reading.warnings()).containsExactly("f: uneven rows: line 3 padded, line 4 cut");
  }

  @Test
  void optionsSettleTheLayout() {
    assertThat(Reading.of("a,b\nx,1\nTotal,1", "skip_footer", "1").rows()).containsExactly("x|1");
    assertThat(Reading.of("a,b\nx,1\nTotal,1", "skip_footer", "0").rows()).hasSize(2);
    assertThat(Reading.of("\"odd\r\na,b\r\n1,2", "skip", "1").rows()).containsExactly("1|2");
    assertThat(Reading.of("1,Ann", "header", "false").shape())
        .isEqualTo("COLUMN1 NUMBER, COLUMN2 VARCHAR");
    assertThat(Reading.of("a\tb\n\"5\" x\t1", "quote", "none").rows()).containsExactly("\"5\" x|1");
    assertThat(Reading.of("a,b\na,b", "header", "true").rows()).containsExactly("a|b");
    assertThat(Reading.of("a::b\n1::2", "delimiter", "::").rows()).containsExactly("1|2");
    assertThat(Reading.of("a,b\n x ,n/a", "trim", "false", "null_if", "n/a").rows())
        .containsExactly(" x |∅");
  }

  @Test
  void quotesKeepAnEmptyTextAndOuterSpaces() {
    assertThat(Reading.of("a,b\n1,\"\"\n2,\n3,\" x \"\n4,\\N\n5,\"\\N\"").rows())
        .containsExactly("1|", "2|∅", "3| x ", "4|∅", "5|\\N");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void rowsAndLinesAreRightAcrossBlocks(String lineEnd) {
    Random random = new Random(3);
    StringBuilder text = new StringBuilder("id,note" + lineEnd);
    List<String> expected = new ArrayList<>();
    for (int id = 0; text.length() < 2_000_000; id++) {
      String note = "a" + ("b,c" + lineEnd).repeat(id == 1000 ? 150_000 : random.nextInt(9)) + "d";
      text.append(id).append(",\"").append(note).append('"').append(lineEnd);
      expected.add(id + "|" + note);
    }
    long lines = text.toString().lines().count();

    assertThat(Reading.of(text.toString()).rows()).isEqualTo(expected);
    assertThatThrownBy(() -> Reading.of(text + "7,\"open"))
        .hasMessageContaining("line " + (lines + 1) + ": A quote is never closed");
    assertThatThrownBy(() -> Reading.of(text + "\"7\"x,y"))
        .hasMessageContaining("line " + (lines + 1) + ": A quoted field goes on");
  }

  @Test
  void aPackedCellKeepsItsText() {
    Random random = new Random(5);
    List<String> seeds =
        List.of(
            "-120.50",
            "0.05",
            "999999999999999999",
            "2024-02-29",
            "0001-01-01 00:00:00",
            "1969-12-31T23:59:59.120Z");
    List<String> texts = new ArrayList<>(seeds);
    while (texts.size() < 5000) {
      StringBuilder text = new StringBuilder(seeds.get(random.nextInt(seeds.size())));
      int at = random.nextInt(text.length());
      text.replace(
          at, at + random.nextInt(2), String.valueOf("0019-.:TZ".charAt(random.nextInt(9))));
      texts.add(text.toString());
    }

    assertThat(
            Reading.of("v\n" + String.join("\n", texts), "all_varchar", "true", "skip_footer", "0")
                .rows())
        .isEqualTo(texts);
  }

  @Test
  void oneColumnLosesNoRowToATitle() {
    assertThat(Reading.of("name\nAnn\nBob\nx;y\n").rows()).containsExactly("Ann", "Bob", "x;y");
    assertThat(Reading.of("name\n" + "Ann\n".repeat(200)).rows()).hasSize(200);
  }

  @Test
  void refusesAFieldOrARowPastItsLimit() {
    assertThatThrownBy(() -> Reading.of("a,b\n1," + "x".repeat((16 << 20) + 1), "delimiter", ","))
        .hasMessageContaining("line 2: A field is longer than the limit of 16,777,216 characters");
    assertThatThrownBy(() -> Reading.of("a,b\n" + "1,".repeat(10_001)))
        .hasMessageContaining("line 2: The row is past the limit of 10,000 fields");
  }

  @Test
  void aDamagedFileGivesRowsOrAClearError() {
    Random random = new Random(7);
    List<String> originals = Stream.concat(savedForms(), Stream.of(JsonReadingTest.FEED)).toList();
    byte[] alphabet = ",;\t\n\r\"'.-/:e09 #{}[]\0é".getBytes(UTF_8);
    int refused = 0;
    for (int trial = 0; trial < 1000; trial++) {
      byte[] content = originals.get(random.nextInt(originals.size())).getBytes(UTF_8);
      for (int damage = random.nextInt(4); damage >= 0; damage--) {
        content[random.nextInt(content.length)] = alphabet[random.nextInt(alphabet.length)];
      }
      try {
        Reading.of(content).rows();
      } catch (SqlError e) {
        assertThat(e).hasMessageStartingWith("BAD_FILE: f");
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 900);
  }

  private static void assertClean(Reading reading) {
    assertThat(reading.shape()).isEqualTo("ID NUMBER, FULL_NAME VARCHAR, PRICE NUMBER, SINCE DATE");
    assertThat(reading.rows())
        .containsExactly("1|Zoë Müller|1234.50|2026-01-31", "2|∅|7.25|2026-02-03");
  }
}
