package dev.varve.server.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.value.Result;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class AccountsTest {
  private final Database template = Database.create(Instant.parse("2026-01-01T00:00:00Z"));
  private final Accounts accounts = Accounts.forking(template);

  @Test
  void eachAccountStartsFromTheTemplateWithAClockOfItsOwn() {
    template.connect().execute("CREATE TABLE t AS SELECT 1 AS n");
    ClientSession first = accounts.enter("a").database().connect();
    first.execute("DELETE FROM t");
    first.execute("ALTER CLOCK SET '2030-01-01'");

    Result seen =
        accounts.enter("b").database().connect().execute("SELECT n + YEAR(CURRENT_DATE) FROM t");

    assertThat(seen.rows().column(0)).hasToString("[2027]");
  }

  @Test
  void accountEndsWithItsLastClient() {
    Accounts.Account first = accounts.enter("a");
    assertThat(accounts.enter("A")).isSameAs(first);
    accounts.leave(first);
    assertThat(accounts.enter("a")).isSameAs(first);

    accounts.leave(first);
    accounts.leave(first);

    assertThat(accounts.enter("a")).isNotSameAs(first);
  }
}
