package dev.varve.sql.internal.type.variant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.type.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlattenTest {
  private static final String DOCUMENT = "{a: 1, b: [7, , [8]], \"c d\": {e: null}}";

  @Test
  void givesOneRowForEachPartAndSkipsUndefinedElements() {
    assertThat(rows(new Flatten("", false, false, Flatten.Mode.BOTH), DOCUMENT))
        .containsExactly(
            "a a null 1", "b b null [7,undefined,[8]]", "c d ['c d'] null {\"e\":null}");
    assertThat(rows(new Flatten("b", false, false, Flatten.Mode.BOTH), DOCUMENT))
        .containsExactly("null b[0] 0 7", "null b[2] 2 [8]");
  }

  @Test
  void recursesDepthFirstAlongPathsThatLeadBackToEachValue() {
    Variant document = Json.parse(DOCUMENT);
    List<Flatten.Entry> entries = new Flatten("", false, true, Flatten.Mode.BOTH).entries(document);

    assertThat(entries)
        .extracting(Flatten.Entry::path)
        .containsExactly("a", "b", "b[0]", "b[2]", "b[2][0]", "['c d']", "['c d'].e");
    assertThat(entries)
        .allSatisfy(
            entry ->
                assertThat(VariantPath.of(entry.path()).find(document)).isSameAs(entry.value()));
  }

  @Test
  void modeLeavesTheOtherKindWhole() {
    assertThat(
            new Flatten("", false, true, Flatten.Mode.named("object"))
                .entries(Json.parse(DOCUMENT)))
        .extracting(Flatten.Entry::path)
        .containsExactly("a", "b", "['c d']", "['c d'].e");
    assertThat(rows(new Flatten("", false, true, Flatten.Mode.ARRAY), DOCUMENT)).isEmpty();
  }

  @Test
  void outerKeepsARowForWhatHasNoParts() {
    Flatten outer = new Flatten("", true, false, Flatten.Mode.BOTH);

    assertThat(outer.entries(Json.parse("[]")))
        .containsExactly(new Flatten.Entry(null, "", null, null, Json.parse("[]")));
    assertThat(outer.entries(Json.parse("5")))
        .isEqualTo(outer.entries(null))
        .containsExactly(new Flatten.Entry(null, null, null, null, null));
  }

  private static List<String> rows(Flatten flatten, String json) {
    return flatten.entries(Json.parse(json)).stream()
        .map(entry -> entry.key() + " " + entry.path() + " " + entry.index() + " " + entry.value())
        .toList();
  }
}
