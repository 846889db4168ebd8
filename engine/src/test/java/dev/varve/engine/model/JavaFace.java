package dev.varve.engine.model;

import dev.varve.engine.Applied;
import dev.varve.engine.Change;
import dev.varve.engine.ConflictException;
import dev.varve.engine.History;
import dev.varve.engine.HistoryExport;
import dev.varve.engine.HistoryView;
import dev.varve.engine.Interval;
import dev.varve.engine.Observation;
import dev.varve.engine.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The public API. Instants are seconds. */
final class JavaFace implements Face {
  private final History.Builder<Item> builder;
  private History<Integer, Item> history;
  private Applied last;

  JavaFace(Options options, long retainedCommits) {
    builder = History.<Item>builder().retainCommits(retainedCommits);
    if (options.lastTieWins()) {
      builder.lastTieWins();
    }
    if (options.inherits()) {
      builder.fillPartialUpdates((previous, observed) -> observed.filledFrom(previous));
    }
    history =
        switch (options.repeats()) {
          case MERGE_EQUAL -> builder.build();
          case MERGE_EQUAL_TIER -> builder.track(Item::tier).build();
          case KEEP -> builder.keepRepeats().build();
        };
  }

  /** Goes on from the history's export, with the entries in any order, and gives that export. */
  HistoryExport<Integer, Item> restore(Random random) {
    HistoryExport<Integer, Item> export = history.export();
    List<HistoryExport.Entry<Integer, Item>> entries = new ArrayList<>(export.entries());
    Collections.shuffle(entries, random);
    history = builder.restore(new HistoryExport<>(entries, export.snapshots()));
    return export;
  }

  @Override
  public void apply(List<Fact> facts) {
    if (facts.size() == 1 && facts.get(0).tieBreak() == null) {
      observe(facts.get(0));
    } else {
      last = refusing(() -> history.apply(facts.stream().map(JavaFace::observation).toList()));
    }
  }

  private void observe(Fact fact) {
    Instant at = Instant.ofEpochSecond(fact.at());
    refusing(
        () ->
            fact.item() == null
                ? history.delete(fact.key(), at)
                : history.observe(fact.key(), at, fact.item()));
    last = null;
  }

  @Override
  public void applySnapshot(long at, Map<Integer, Item> contents) {
    last = refusing(() -> history.applySnapshot(Instant.ofEpochSecond(at), contents));
  }

  @Override
  public void put(int key, long from, long to, Item item) {
    history.put(key, interval(from, to), item);
  }

  @Override
  public void update(int key, long from, long to, UnaryOperator<Item> change) {
    history.update(key, interval(from, to), change);
  }

  @Override
  public void remove(int key, long from, long to) {
    history.remove(key, interval(from, to));
  }

  @Override
  public List<Row> rows() {
    return rowsOf(history);
  }

  /** Null after a single observation, which reports no counts. */
  @Override
  public List<Integer> lastCounts() {
    return last == null ? null : List.of(last.added(), last.changed(), last.removed());
  }

  @Override
  public long lastCommit() {
    return history.lastCommit();
  }

  @Override
  public List<Row> rowsAsOf(long commit) {
    return rowsOf(history.asOfCommit(commit));
  }

  @Override
  public Difference changes(long from, long to) {
    List<Row> before = new ArrayList<>();
    List<Row> after = new ArrayList<>();
    int updates = 0;
    for (Change<Integer, Item> change : history.changesBetween(from, to)) {
      if (change instanceof Change.Insert<Integer, Item> insert) {
        after.add(row(insert.after()));
      } else if (change instanceof Change.Delete<Integer, Item> delete) {
        before.add(row(delete.before()));
      } else if (change instanceof Change.Update<Integer, Item> update) {
        before.add(row(update.before()));
        after.add(row(update.after()));
        updates++;
      }
    }
    return new Difference(Row.sorted(before), Row.sorted(after), updates);
  }

  @Override
  public Item itemAt(int key, long instant) {
    return history.valueAt(key, Instant.ofEpochSecond(instant)).orElse(null);
  }

  private static <T> T refusing(Supplier<T> write) {
    try {
      return write.get();
    } catch (ConflictException conflict) {
      throw new Refused();
    }
  }

  private static Observation<Integer, Item> observation(Fact fact) {
    return new Observation<>(
        fact.key(),
        Instant.ofEpochSecond(fact.at()),
        Optional.ofNullable(fact.item()),
        fact.tieBreak() == null ? OptionalLong.empty() : OptionalLong.of(fact.tieBreak()));
  }

  private static Interval interval(long from, long to) {
    return to == Row.OPEN
        ? Interval.since(Instant.ofEpochSecond(from))
        : Interval.between(Instant.ofEpochSecond(from), Instant.ofEpochSecond(to));
  }

  private static List<Row> rowsOf(HistoryView<Integer, Item> view) {
    return Row.sorted(view.versions().stream().map(JavaFace::row).toList());
  }

  private static Row row(Version<Integer, Item> version) {
    Interval period = version.period();
    long to = period.to().map(Instant::getEpochSecond).orElse(Row.OPEN);
    return new Row(version.key(), period.from().getEpochSecond(), to, version.value());
  }

  @Override
  public String toString() {
    return "the Java API";
  }
}
