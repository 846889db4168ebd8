package dev.varve.testkit.internal.judge;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.run.Loader;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.StepRun;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The joined sources whose deletions a pipeline takes for live rows. It does so too when a state is
 * loaded alone, and would agree with itself. So such a deletion is left out of that state.
 */
final class IgnoredDeletions {
  private final Rig rig;
  private final Sources sources;
  private final List<SourceTable> tables;

  IgnoredDeletions(Rig rig) {
    this.rig = rig;
    this.sources = rig.sources();
    this.tables =
        sources.isSeveral() && !sources.isUnion()
            ? sources.tables().stream().filter(this::isIgnored).toList()
            : List.of();
  }

  List<Change> removedFrom(Collection<Change> state) {
    return state.stream()
        .filter(change -> !change.deletion() || !tables.contains(sources.tableOf(change)))
        .toList();
  }

  /** Whether a deletion gives the rows that a live row gives, and its values show in them. */
  private boolean isIgnored(SourceTable table) {
    if (table.marker() == null) {
      return false;
    }
    Optional<Multiset<List<@Nullable Object>>> deleted = rowsAfter(table, 0, true);
    return deleted.isPresent()
        && deleted.equals(rowsAfter(table, 0, false))
        && rowsAfter(table, 1, true).filter(other -> !other.equals(deleted.get())).isPresent();
  }

  /**
   * The whole target after a plain row in each other source, and one with the n-th values in this.
   * Empty if the load fails.
   */
  private Optional<Multiset<List<@Nullable Object>>> rowsAfter(
      SourceTable table, int n, boolean deleted) {
    Change plain = new FeedGenerator(rig.rules()).plainChange();
    List<@Nullable Object> values = new ArrayList<>();
    rig.rules().attributes().forEach(one -> values.add(one.values().get(n % one.values().size())));
    List<Object> key = sources.entityOf(plain);
    List<Change> batch =
        sources.tables().stream()
            .map(
                one ->
                    one.equals(table)
                        ? sources.change(one, key, plain.time(), values, deleted)
                        : sources.change(one, key, plain.time(), plain.values(), false))
            .toList();
    try (Loader loader = rig.loader()) {
      if (loader.deliver(batch, plain.time()).isEmpty() || loader.step(new StepRun()).isPresent()) {
        return Optional.empty();
      }
      return Optional.of(
          HashMultiset.create(rig.target().name().read(loader.sandbox().connection()).rows()));
    } catch (SQLException e) {
      return Optional.empty();
    }
  }
}
