package dev.varve.sql.internal.file.staged;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StagedFormatTest {
  /** Records are shown as {@code line:fields}, and a malformed one as {@code line:!}. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          CSV => a,"b,c"¶ d ,¶ => 1:[a, "b, c"] 2:[ d , null]
          CSV => a\\,b,c\\d,\\\\N,\\N¶e\\¶f => 1:[a,b, c\\d, \\N, null] 2:[e¶f]
          CSV ESCAPE_UNENCLOSED_FIELD=NONE => a\\¶b => 1:[a\\] 2:[b]
          CSV FIELD_OPTIONALLY_ENCLOSED_BY=" => "a""b","",,"c¶d"¶x"y, "z" => 1:[a"b, , null, c¶d] 3:[x"y,  "z"]
          CSV FIELD_OPTIONALLY_ENCLOSED_BY=" => "a"b,c¶ok¶"open¶x => 1:! 2:[ok] 3:!
          CSV FIELD_OPTIONALLY_ENCLOSED_BY=" MULTI_LINE=false => "open¶ok => 1:! 2:[ok]
          CSV FIELD_OPTIONALLY_ENCLOSED_BY=0x27 ESCAPE=\\ => 'a\\'b\\\\' => 1:[a'b\\]
          CSV FIELD_OPTIONALLY_ENCLOSED_BY=" TRIM_SPACE=true => a , " b " , ,c => 1:[a,  b , null, c]
          CSV EMPTY_FIELD_AS_NULL=false NULL_IF=- => ,-,\\N => 1:[, null, \\N]
          CSV SKIP_HEADER=1 SKIP_BLANK_LINES=true => h¶¶a¶¶ => 3:[a]
          CSV SKIP_HEADER=1 RECORD_DELIMITER=; FIELD_DELIMITER=:: => h;i¶a::b;c:d => 2:[a, b] 2:[c:d]
          JSON => {"a":1},¶{"a":¶[2]} {b:'}'} => 1:[{"a":1}] 2:[{"a":[2]}] 3:[{"b":"}"}]
          JSON => {"a":1,¶{"a":2}¶oops¶{"a":"x¶{"a":3,"a":4}¶[5] => 1:! 2:[{"a":2}] 3:! 4:! 5:! 6:[[5]]
          JSON ALLOW_DUPLICATE=true => {"a":3,"a":4} => 1:[{"a":4}]
          JSON STRIP_OUTER_ARRAY=true => [1,¶{"a":[2]}]¶[[3] => 1:[1] 2:[{"a":[2]}] 3:[[3]] 3:!
          JSON STRIP_NULL_VALUES=true => {"a":[1,null,2,null],"b":null} => 1:[{"a":[1,undefined,2]}]
          """)
  void textIsSplitByTheFormatAlone(String format, String text, String records) {
    assertThat(read(format, text.replace('¶', '\n').getBytes(UTF_8))).isEqualTo(records);
  }

  @Test
  void bytesThatAreNoTextSpoilOnlyTheirRecord() {
    byte[] latin = "a\né\nb".getBytes(ISO_8859_1);

    assertThat(read("CSV", latin)).isEqualTo("1:[a] 2:! 3:[b]");
    assertThat(read("CSV ENCODING=iso88591", latin)).isEqualTo("1:[a] 2:[é] 3:[b]");
    assertThat(read("CSV REPLACE_INVALID_CHARACTERS=true", latin))
        .isEqualTo("1:[a] 2:[\uFFFD] 3:[b]");
    assertThat(read("CSV", "\uFEFFa".getBytes(UTF_8))).isEqualTo("1:[a]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CSV FIELD_OPTIONALLY_ENCLOSED_BY=\" ESCAPE=\\ TRIM_SPACE=true",
        "CSV PARSE_HEADER=true",
        "JSON STRIP_OUTER_ARRAY=true",
        "JSON"
      })
  void aDamagedFileGivesRecordsOrAClearError(String format) {
    Random random = new Random(1);
    String alphabet = "a1,\"'\\\n\r {}[]:";
    List<Compression> codecs =
        List.of(Compression.NONE, Compression.GZIP, Compression.ZSTD, Compression.DEFLATE);
    int refused = 0;
    for (int round = 0; round < 600; round++) {
      StringBuilder text = new StringBuilder("x");
      random
          .ints(random.nextInt(30), 0, alphabet.length())
          .forEach(i -> text.insert(0, alphabet.charAt(i)));
      byte[] bytes = codecs.get(round % codecs.size()).pack(text.toString().getBytes(UTF_8));
      bytes[random.nextInt(bytes.length)] ^= (byte) (random.nextInt(2) * random.nextInt());
      try {
        read(format, bytes);
      } catch (SqlError e) {
        assertThat(e.getMessage()).startsWith("BAD_FILE: f");
        refused++;
      }
    }
    assertThat(refused).isBetween(50, 550);
  }

  private static String read(String options, byte[] bytes) {
    List<String> words = List.of(options.split(" "));
    StagedFormat format = StagedFormat.of(StagedType.valueOf(words.get(0)));
    for (String option : words.subList(1, words.size())) {
      int equals = option.indexOf('=');
      format = format.with(option.substring(0, equals), List.of(option.substring(equals + 1)));
    }
    List<String> records = new ArrayList<>();
    format
        .read("f", bytes)
        .records()
        .forEachRemaining(
            one -> records.add(one.line() + ":" + (one.fault() == null ? one.fields() : "!")));
    return String.join(" ", records).replace('\n', '¶');
  }
}
