package dev.varve.sql.internal.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.Position;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptTest {
  private static List<String> texts(String script) {
    return Script.split(script).stream().map(Script.Part::text).toList();
  }

  @Test
  void splitsOnlyAtRealSemicolons() {
    assertThat(texts(";a ';' '\\';' \";\" $$;$$ /* ; */ b -- ;\n // ;\n ;; c"))
        .containsExactly("a ';' '\\';' \";\" $$;$$ /* ; */ b", "c");
    assertThat(Script.split("a;\n  -- note\n  b").get(1).start()).isEqualTo(new Position(3, 3));
    assertThat(texts("a; 'b; c")).containsExactly("a", "'b; c");
  }

  @Test
  void keepsBlocksWhole() {
    String task =
        "CREATE TASK k AS BEGIN BEGIN TRANSACTION; SELECT CASE WHEN a THEN b END; COMMIT; END";
    String script = "DECLARE n INT; BEGIN IF (n) THEN a; END IF; BEGIN b; END; END";

    assertThat(texts(task + ";" + script + "; c")).containsExactly(task, script, "c");
    assertThat(texts("BEGIN; a; BEGIN WORK; CREATE VIEW v AS SELECT 1 AS begin FROM t; b"))
        .hasSize(5);
  }

  @Test
  void aBlockMayStartBySettingAVariableCalledNameOrWork() {
    String block = "DECLARE name TEXT; work INT; BEGIN name := 'a'; BEGIN work := 1; END; END";

    assertThat(texts(block + "; BEGIN NAME n; c")).containsExactly(block, "BEGIN NAME n", "c");
  }

  @Test
  void knowsWhenAShellShouldWaitForMore() {
    assertThat(Script.isComplete("a; -- done")).isTrue();
    assertThat(List.of("", "a", "a; b", "a ';", "a; /* ;", "BEGIN a;"))
        .noneMatch(Script::isComplete);
  }
}
