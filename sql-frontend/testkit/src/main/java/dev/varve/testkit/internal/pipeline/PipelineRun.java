package dev.varve.testkit.internal.pipeline;

import com.google.common.collect.Comparators;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.script.Varve;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.Write;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pipeline on a fresh database of its own. */
public final class PipelineRun implements AutoCloseable {
  /** What it took to deliver a batch: a move of the clock, if any, and then writes. */
  public record Delivery(@Nullable LocalDateTime clock, List<Write> writes) {}

  private final Rig rig;
  private final Connection connection;
  private final List<Delivery> deliveries = new ArrayList<>();
  private LocalDateTime clock;
  private TargetTable.@Nullable Layout layout;

  public PipelineRun(Rig rig) {
    this.rig = rig;
    this.clock = rig.start();
    this.connection =
        DatabaseFactory.open(
            rig.spec().database(),
            fresh -> {
              rig.spec().setup().run(fresh);
              rig.suspensions().run(fresh);
            });
  }

  /**
   * Moves the clock to the newest time so far, and puts the batch in the source.
   *
   * @return false if the source's constraints refuse the batch, or the step has moved the clock
   *     past the time at which an upsert must happen
   */
  public boolean deliver(List<Change> batch) throws SQLException {
    LocalDateTime newest = batch.stream().map(Change::time).reduce(Comparators::max).orElseThrow();
    if (rig.source().load() == Load.UPSERT && newest.isBefore(clock)) {
      return false;
    }
    boolean moves = newest.isAfter(clock);
    if (moves && rig.isOnVarve()) {
      Varve.setClock(connection, newest);
    }
    clock = Comparators.max(clock, newest);
    try {
      deliveries.add(new Delivery(moves ? newest : null, rig.source().deliver(connection, batch)));
      return true;
    } catch (SQLException e) {
      if (SourceProbe.isRefusal(e)) {
        return false;
      }
      throw e;
    }
  }

  public Optional<StepFailure> step() throws SQLException {
    try {
      rig.step().run(connection);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The step was interrupted", e);
    } catch (Exception | AssertionError e) {
      return Optional.of(new StepFailure(e));
    }
    if (rig.movesClock() && rig.isOnVarve()) {
      clock = Varve.clock(connection);
    }
    return Optional.empty();
  }

  /** The target's rows, without those of the set-up's own keys. */
  public List<TargetRow> targetRows() throws SQLException {
    ResultTable contents = rig.target().name().read(connection);
    layout = rig.target().layout(contents);
    List<TargetRow> rows = rig.target().rows(contents, layout);
    rows.removeIf(row -> rig.rules().reservedKeys().contains(row.key()));
    return rows;
  }

  /** The target's columns when it was last read; null if it never was. */
  public TargetTable.@Nullable Layout layout() {
    return layout;
  }

  public List<Delivery> deliveries() {
    return List.copyOf(deliveries);
  }

  /** How far the clock has moved since the set-up. */
  public Duration age() {
    return Duration.between(rig.start(), clock);
  }

  public Connection connection() {
    return connection;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
