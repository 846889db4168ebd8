package example;

import dev.varve.testkit.Expectation;
import dev.varve.testkit.Pipeline;
import dev.varve.testkit.Rows;
import dev.varve.testkit.Source;
import dev.varve.testkit.Target;
import dev.varve.testkit.TestDatabase;
import dev.varve.testkit.WithVarve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/**
 * A dynamic table that keeps a history by MERGE INTO SELF, over a table that is updated in place.
 */
@WithVarve(resources = "accounts.sql")
class AccountHistoryTest {
  @Test
  void anUpgradeClosesTheOldVersion(TestDatabase db) {
    Expectation history = db.expect("account_history").key("id");
    Runnable nextRefresh = () -> db.advanceClock(Duration.ofMinutes(1));

    db.setClock("2026-01-05");
    db.given("accounts", Rows.csv("id,plan,updated_at\n7,free,2026-01-05"));
    db.setClock("2026-01-09");
    db.run("UPDATE accounts SET plan = 'team', updated_at = SYSDATE()");
    nextRefresh.run();

    history.toHave(
        Rows.table(
            """
            id | plan | valid_from | valid_to
            7  | free | 2026-01-05 | 2026-01-09
            7  | team | 2026-01-09 | NULL
            """));
    history.toBeSoundWithoutGaps();
    history.notToChange(nextRefresh);
  }

  @Test
  void noInsertsUpdatesOrDeletesBreakIt() throws IOException {
    Pipeline.of(
            Files.readString(Path.of("src/test/resources/accounts.sql")),
            Source.upserting("accounts").key("id").time("updated_at"),
            Target.type2("account_history", "valid_from", "valid_to"))
        .verify()
        .assertPassed();
  }
}
