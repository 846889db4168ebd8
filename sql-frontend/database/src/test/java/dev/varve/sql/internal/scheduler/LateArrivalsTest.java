package dev.varve.sql.internal.scheduler;

import dev.varve.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LateArrivalsTest {
  @Test
  void theExampleKeepsOneHistoryInBothWays() throws IOException {
    TestDatabase db =
        new TestDatabase().run(Files.readString(Path.of("../../examples/late_arrivals.sql")));
    for (String table : List.of("plan_history", "plan_versions")) {
      db.check("SELECT * FROM " + table + " ORDER BY customer, valid_from")
          .returns(
              """
              Ada | free | 2025-01-01 | 2025-03-15
              Ada | pro | 2025-03-15 | 2025-06-01
              Ada | team | 2025-06-01 | NULL
              Grace | free | 2025-02-01 | 2025-05-01
              Grace | pro | 2025-05-01 | 2025-09-01
              Grace | free | 2025-09-01 | NULL""");
    }
  }
}
