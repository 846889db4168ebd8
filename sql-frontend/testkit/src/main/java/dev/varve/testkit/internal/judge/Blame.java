package dev.varve.testkit.internal.judge;

import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the statement behind a failure, by running it again and reading the target after each. */
public final class Blame implements StepRun.Watcher {
  private final TargetTable target;
  private final List<@Nullable Object> key;
  private final Map<TargetRow, String> writers = new LinkedHashMap<>();
  private String lastChange = "";
  private Multiset<TargetRow> rows = HashMultiset.create();

  private Blame(TargetTable target, List<@Nullable Object> key) {
    this.target = target;
    this.key = key;
  }

  /** A sentence that names the statement by file and line; empty if none can be named. */
  public static Optional<String> of(Oracle oracle, Failure failure) {
    Rig rig = oracle.rig();
    if (!rig.job().isForkable() || failure.fault().key().isEmpty()) {
      return Optional.empty();
    }
    Blame blame = new Blame(rig.target(), failure.fault().key().get());
    Optional<String> definition = rig.job().placeOfQuery(rig.target().name());
    if (definition.isPresent()) {
      return Optional.of(rig.target().name() + " is defined at " + definition.get() + ".");
    }
    try (Trial trial = new Trial(oracle, failure.disturbance())) {
      trial.run().watch(blame);
      trial.runAll(failure.feed());
      return trial.failure().flatMap(again -> blame.sentence(again.fault()));
    }
  }

  @Override
  public void ran(Outline statement, String place, ClientSession session) {
    if (statement.action() == Outline.Action.READ || place.isEmpty()) {
      return;
    }
    List<TargetRow> found;
    try {
      found = target.rows(target.name().peek(session));
    } catch (SQLException e) {
      found = List.of(); // The step has dropped it, or has yet to create it.
    }
    Multiset<TargetRow> now =
        HashMultiset.create(Collections2.filter(found, row -> row.key().equals(key)));
    for (TargetRow row : Multisets.difference(now, rows)) {
      writers.remove(row);
      writers.put(row, place);
    }
    lastChange = now.equals(rows) ? lastChange : place;
    rows = now;
  }

  private Optional<String> sentence(Fault fault) {
    Optional<String> writer =
        Streams.findLast(writers.keySet().stream().filter(fault.actual()::contains))
            .map(writers::get);
    if (writer.isPresent()) {
      return Optional.of("The wrong row was last written at " + writer.get() + ".");
    }
    String name = KeyHistory.nameOf(target, key);
    return Optional.of(
        lastChange.isEmpty()
            ? "No statement wrote a row of " + name + "."
            : "The rows of " + name + " were last written at " + lastChange + ".");
  }
}
