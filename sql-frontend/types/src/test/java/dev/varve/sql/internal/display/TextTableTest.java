package dev.varve.sql.internal.display;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTableTest {
  @Test
  void linesUpWideCharactersAndSpellsOutControls() {
    List<String> lines = new ArrayList<>();

    new TextTable(List.of("name", "price"), column -> column == 1)
        .print(List.of(List.of("キャベツ", "200"), List.of("a\n\u001B", "5")), lines::add);

    assertThat(lines)
        .containsExactly(
            "name      | price", "----------+------", "キャベツ  |   200", "a\\n\\u001B |     5");
  }

  @ParameterizedTest
  @CsvSource({
    "abc,3",
    "野菜,4",
    "ｷｬﾍﾞﾂ,5",
    "Ａ１,4",
    "한글,4",
    "e\u0301,1",
    "か\u3099,2",
    "👩\u200D💻,2",
    "✅,2",
    "𠮷,2"
  })
  void measuresTextInTerminalCells(String text, int width) {
    assertThat(DisplayText.width(text)).isEqualTo(width);
  }

  @Test
  void neverCutsThroughAWideCharacter() {
    assertThat(DisplayText.cut("キャベツ", 6)).isEqualTo("キャ…");
    assertThat(DisplayText.cut("キャベツ", 8)).isEqualTo("キャベツ");
  }
}
