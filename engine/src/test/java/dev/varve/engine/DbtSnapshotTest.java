package dev.varve.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DbtSnapshotTest {
  private record Customer(int id, String tier, Instant updatedAt) {}

  private static Instant day(int day) {
    return Instant.EPOCH.plus(Duration.ofDays(day));
  }

  private static List<String> rows(DbtSnapshot<Customer> snapshot) {
    return snapshot.rows().stream()
        .map(
            row ->
                "%s %d-%s%s"
                    .formatted(
                        row.value().tier(),
                        Duration.between(day(0), row.validFrom()).toDays(),
                        row.validTo()
                            .map(end -> "" + Duration.between(day(0), end).toDays())
                            .orElse(""),
                        row.isDeleted() ? " deleted" : ""))
        .toList();
  }

  @Test
  void theTimestampStrategyFollowsTheTimeAndNotTheValues() {
    DbtSnapshot<Customer> snapshot =
        DbtSnapshot.timestamp(Customer::id, Customer::updatedAt, HardDeletes.NEW_RECORD);

    snapshot.run(List.of(new Customer(1, "basic", day(1))), day(2));
    snapshot.run(List.of(new Customer(1, "unseen", day(1))), day(3));
    snapshot.run(List.of(new Customer(1, "basic", day(3))), day(4));
    snapshot.run(List.of(), day(5));
    snapshot.run(List.of(new Customer(1, "gold", day(6))), day(7));

    assertThat(rows(snapshot))
        .containsExactly("basic 1-3", "basic 3-5", "basic 5-6 deleted", "gold 6-");
    // The MD5 of "1|1970-01-02 00:00:00.000".
    assertThat(snapshot.rows().get(0).scdId()).isEqualTo("880732348f1a7f961231934d4cbc21c7");

    snapshot.rollBackTo(day(5));
    assertThat(rows(snapshot)).containsExactly("basic 1-3", "basic 3-");
  }

  @Test
  void theCheckStrategyFollowsTheValuesAndDatesThemByTheRun() {
    DbtSnapshot<Customer> snapshot =
        DbtSnapshot.check(Customer::id, Customer::tier, HardDeletes.INVALIDATE);

    snapshot.run(List.of(new Customer(1, "basic", day(0))), day(1));
    snapshot.run(List.of(new Customer(1, "basic", day(2))), day(2));
    snapshot.run(List.of(), day(3));
    snapshot.run(List.of(new Customer(1, "basic", day(0))), day(4));

    assertThat(rows(snapshot)).containsExactly("basic 1-3", "basic 4-");
  }

  @Test
  void aRefusedRunWritesNothing() {
    DbtSnapshot<Customer> snapshot =
        DbtSnapshot.check(Customer::id, Customer::tier, Customer::updatedAt, HardDeletes.IGNORE);
    snapshot.run(List.of(new Customer(7, "basic", day(1))), day(1));
    List<Customer> source =
        List.of(new Customer(1, "new", day(2)), new Customer(7, "gold", day(1)));

    assertThatThrownBy(() -> snapshot.run(source, day(2)))
        .isInstanceOf(SnapshotRefusedException.class)
        .hasMessageContainingAll("Key 7", "dbt would skip the new row", "Advance updated_at");
    assertThat(rows(snapshot)).containsExactly("basic 1-");
  }
}
