package dev.varve.cli.internal.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.ClientSession;
import org.junit.jupiter.api.Test;

class NameCompleterTest {
  @Test
  void completesNamesInTheCaseThatWasTyped() {
    try (ClientSession session = new ClockOption().open().connect()) {
      session.execute("CREATE TABLE customers (customer_id INT)");
      NameCompleter completer = new NameCompleter(session);

      assertThat(completer.completions("cust")).containsExactly("customers", "customer_id");
      assertThat(completer.completions("QUAL")).containsExactly("QUALIFY");
    }
  }
}
