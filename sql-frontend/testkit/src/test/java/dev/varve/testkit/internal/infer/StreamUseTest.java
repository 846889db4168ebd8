package dev.varve.testkit.internal.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.lineage.Outline;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StreamUseTest {
  private static final String APPEND_ONLY = "CREATE STREAM added ON TABLE feed APPEND_ONLY = TRUE";
  private static final String INSERTIONS = "SELECT * FROM added WHERE metadata$action = 'INSERT'";

  @Test
  void appendOnlyStreamsShowNoActions() {
    assertThat(use(APPEND_ONLY, INSERTIONS)).isEqualTo(new StreamUse(false, false));
  }

  @Test
  void anOrdinaryStreamCountsWhereverItIsMade() {
    assertThat(use(APPEND_ONLY, "BEGIN CREATE STREAM changed ON TABLE feed; END", INSERTIONS))
        .isEqualTo(new StreamUse(true, false));
  }

  @Test
  void commentsDoNotCount() {
    assertThat(
            use(
                "CREATE STREAM added ON TABLE feed /* APPEND_ONLY = TRUE */ COMMENT = 'metadata$isupdate'",
                INSERTIONS))
        .isEqualTo(new StreamUse(true, false));
  }

  private static StreamUse use(String... statements) {
    return StreamUse.of(
        Stream.of(statements).flatMap(sql -> Outline.of(sql).flattened().stream()).toList());
  }
}
