package dev.varve.testkit.internal.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testkit.internal.script.SqlScript;
import org.junit.jupiter.api.Test;

class StandInsTest {
  @Test
  void onlyAnOptionNamesAnIntegration() {
    SqlScript script =
        SqlScript.of(
            "",
            """
            CREATE STAGE a URL = 's3://b' STORAGE_INTEGRATION = /* ours */ lake;
            CREATE STAGE b URL = 's3://b' STORAGE_INTEGRATION = made;
            CREATE /* once */ STORAGE INTEGRATION made TYPE = EXTERNAL_STAGE;
            SELECT 'storage_integration = other';
            """);

    assertThat(new StandIns(script).integrations().statements())
        .singleElement()
        .asString()
        .startsWith("CREATE STORAGE INTEGRATION LAKE ");
  }
}
