package dev.varve.engine.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.engine.History;
import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.engine.internal.history.HistoryState;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a version costs when each has a commit of its own, and all commits are retained. */
class LogSizeTest {
  private static final int VERSIONS = 300_000;
  private static final int KEYS = 100;

  @Test
  void inAHistoryTable() {
    Fixture fixture = new Fixture();
    HistoryShape shape =
        new HistoryShape(List.of(0), new HistoryShape.PeriodFields(2, 3, null), false, false);
    Table table = fixture.create(HistoryState.empty(4, shape));

    long bytes =
        bytesForEach(
            n -> {
              fixture.now = fixture.now.plusMillis(1);
              Edit insert = Edit.insert(Fixture.row(n % KEYS, n, 10 * n, 10 * n + 10 * KEYS));
              fixture.write(table, t -> t.edit(table, insert));
            });

    assertThat(bytes).isBetween(16L, 64L);
    assertThat(fixture.past(table).stateAsOf(1 + 1_000).size()).isEqualTo(1_000);
  }

  @Test
  void inAPlainTable() {
    Fixture fixture = new Fixture();
    Table table = fixture.createNumbered(0);

    long bytes =
        bytesForEach(
            n -> {
              fixture.now = fixture.now.plusMillis(1);
              fixture.write(table, t -> t.insert(table, Fixture.row(n, n)));
            });

    assertThat(bytes).isBetween(16L, 64L);
    assertThat(fixture.past(table).stateAsOf(1 + 1_000).size()).isEqualTo(1_000);
  }

  @Test
  void inAHistory() {
    History<Long, Boolean> history =
        History.<Boolean>builder().retainCommits(Long.MAX_VALUE).build();

    long bytes =
        bytesForEach(n -> history.observe(n % KEYS, Instant.ofEpochSecond(n), n / KEYS % 2 == 0));

    assertThat(bytes).isBetween(16L, 64L);
    assertThat(history.asOfCommit(1_000).versions()).hasSize(1_000);
  }

  private static long bytesForEach(LongConsumer commit) {
    commit.accept(0);
    long before = reachable();
    LongStream.range(1, VERSIONS).forEach(commit);
    return (reachable() - before) / VERSIONS;
  }

  /**
   * The least of four readings, as the serial collector leaves some garbage three times in four.
   */
  private static long reachable() {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 4; i++) {
      System.gc();
      least = Math.min(least, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
    return least;
  }
}
