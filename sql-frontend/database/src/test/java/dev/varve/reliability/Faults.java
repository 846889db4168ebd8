package dev.varve.reliability;

import static dev.varve.sql.internal.error.ErrorCode.CANCELLED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.testing.TestDatabase;
import java.util.concurrent.atomic.AtomicInteger;

/** Stops a statement part of the way through. */
final class Faults {
  private Faults() {}

  /**
   * Cancels the work after it has passed so many checks, and tells whether it ended before that.
   */
  static boolean survives(TestDatabase db, int checks, Runnable work) {
    AtomicInteger left = new AtomicInteger(checks);
    db.session()
        .cancelWith(
            () -> {
              if (left.getAndDecrement() <= 0) {
                throw CANCELLED.error("Injected.");
              }
            });
    try {
      work.run();
      return true;
    } catch (SqlError e) {
      assertThat(e.code()).isEqualTo(CANCELLED);
      return false;
    } finally {
      db.session().cancelWith(() -> {});
    }
  }
}
