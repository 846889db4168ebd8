package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The deletions of a source that gives only a part of each row. */
class JoinedSourceTest {
  private static final String LATEST =
      """
      CREATE TABLE ships (id INT, name STRING, seen TIMESTAMP_NTZ);
      CREATE TABLE berths (id INT, quay STRING, seen TIMESTAMP_NTZ, is_deleted BOOLEAN);
      CREATE VIEW fleet AS SELECT s.id, s.name, %s
      FROM (SELECT * FROM ships QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY seen DESC) = 1) s
      LEFT JOIN (SELECT * FROM berths QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY seen DESC) = 1) b
      ON b.id = s.id;
      """;

  @Test
  void aDeletedRowMustNotShowAsALiveOne() {
    assertThat(verify(LATEST.formatted("quay")).toString())
        .startsWith("FAILED")
        .contains("should have quay = NULL", "Needs: deletes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "IFF(is_deleted, NULL, quay) AS quay",
        "IFF(is_deleted, 'at sea', quay) AS quay",
        "quay, is_deleted AS has_left"
      })
  void aDeletionMayShowInAnyOtherWay(String columns) {
    verify(LATEST.formatted(columns)).assertPassed();
  }

  @Test
  void valuesThatOnlyDeletedRowsShowGetNoPass() {
    assertThatThrownBy(() -> verify(LATEST.formatted("IFF(is_deleted, quay, NULL) AS quay")))
        .hasMessageContaining("No value of berths was seen to reach fleet, not even quay");
  }

  private static Verdict verify(String script) {
    return Pipeline.of(script).seed(1).trials(4).exhaustive(2).verify();
  }
}
