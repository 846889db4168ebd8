package dev.varve.cli.internal.dbt;

import com.google.common.collect.ListMultimap;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statements of one command of dbt, without those that only inspect the catalog.
 *
 * @param sent by the id of their node, in the order in which the nodes ran
 */
record Take(LocalDateTime clock, ListMultimap<String, Sent> sent, List<String> errors) {
  /** What stands for {@code invocation_id} in every take. */
  static final String INVOCATION_ID = "00000000-0000-4000-8000-00000000d0b7";

  /**
   * One statement, without comments.
   *
   * @param answer what dbt got for a query whose result can change; null for any other statement
   */
  record Sent(String sql, @Nullable QueryAnswer answer) {}

  boolean succeeded() {
    return errors.isEmpty();
  }

  boolean asksQueries() {
    return sent.values().stream().anyMatch(one -> one.answer() != null);
  }
}
