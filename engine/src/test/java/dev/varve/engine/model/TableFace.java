package dev.varve.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.FieldChoice;
import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.engine.internal.history.HistoryShape.PeriodFields;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.engine.internal.history.HistoryViolation;
import dev.varve.engine.internal.history.ObservationRows;
import dev.varve.engine.internal.history.Outcome;
import dev.varve.engine.internal.history.TrackingOptions;
import dev.varve.engine.internal.store.Changes;
import dev.varve.engine.internal.store.Claims;
import dev.varve.engine.internal.store.Edit;
import dev.varve.engine.internal.store.LockWait;
import dev.varve.engine.internal.store.Store;
import dev.varve.engine.internal.store.Table;
import dev.varve.engine.internal.store.TableState;
import dev.varve.engine.internal.store.Transaction;
import dev.varve.engine.model.Options.Repeats;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A history table in a store, with the fields key, tier, note, from and to. */
final class TableFace implements Face {
  private static final int TIER = 1;
  private static final int WIDTH = 5;
  private static final int HANDLE = WIDTH;

  private final Store<Claims> store =
      new Store<>(InstantSource.fixed(Instant.EPOCH), Claims.DEFAULT);
  private final Table table;
  private final TrackingOptions tracking;
  private Outcome last;

  TableFace(Options options) {
    this(options, new PeriodFields(3, 4, null));
  }

  private TableFace(Options options, PeriodFields period) {
    boolean tierOnly = options.repeats() == Repeats.MERGE_EQUAL_TIER;
    tracking =
        new TrackingOptions(
            tierOnly ? new FieldChoice(Set.of(TIER), false) : FieldChoice.ALL,
            options.inherits() ? FieldChoice.ALL : FieldChoice.NONE);
    HistoryShape shape =
        new HistoryShape(
            List.of(0), period, options.lastTieWins(), options.repeats() == Repeats.KEEP);
    try (Transaction transaction = store.begin()) {
      table = transaction.create(HistoryState.empty(WIDTH, shape));
      transaction.commit();
    }
  }

  /** A table without a period, whose rows all read as {@code [0, open)}. */
  static TableFace ofType1(Options options) {
    return new TableFace(options, null);
  }

  @Override
  public void apply(List<Fact> facts) {
    BitSet deletions = new BitSet();
    IntStream.range(0, facts.size()).forEach(i -> deletions.set(i, facts.get(i).item() == null));
    boolean ranked = facts.stream().anyMatch(fact -> fact.tieBreak() != null);
    ObservationRows feed =
        new ObservationRows(
            RowBatch.ofCells(WIDTH, facts.stream().map(f -> cells(f.key(), f.item())).toList()),
            Column.of(facts.stream().map(Fact::at).toArray()),
            deletions,
            ranked
                ? new ObservationRows.TieBreaks(
                    Column.of(facts.stream().map(Fact::tieBreak).toArray()),
                    Comparator.comparing(Long.class::cast))
                : null);
    record(state -> state.applyChanges(feed, tracking));
  }

  @Override
  public void applySnapshot(long at, Map<Integer, Item> contents) {
    List<List<Object>> rows = new ArrayList<>();
    contents.forEach((key, item) -> rows.add(cells(key, item)));
    record(state -> state.applySnapshot(RowBatch.ofCells(WIDTH, rows), at, tracking));
  }

  @Override
  public void put(int key, long from, long to, Item item) {
    List<Object> row = cells(new Row(key, from, to, item));
    write(
        state ->
            state
                .editPortion(from, end(to), Edit.delete(lookup(state, key).column(HANDLE)))
                .edit(Edit.insert(RowBatch.ofCells(WIDTH, List.of(row)))));
  }

  @Override
  public void update(int key, long from, long to, UnaryOperator<Item> change) {
    write(
        state -> {
          RowBatch found = lookup(state, key);
          List<List<Object>> changed =
              rowsOf(found).stream().map(row -> cells(key, change.apply(row.item()))).toList();
          Edit edit = Edit.update(found.column(HANDLE), RowBatch.ofCells(WIDTH, changed));
          return state.editPortion(from, end(to), edit);
        });
  }

  @Override
  public void remove(int key, long from, long to) {
    write(
        state -> state.editPortion(from, end(to), Edit.delete(lookup(state, key).column(HANDLE))));
  }

  /** Updates every row that the function changes, key and period included, in one edit. */
  void rewrite(UnaryOperator<Row> change) {
    write(
        state -> {
          RowBatch all = state.scan();
          List<Row> rows = rowsOf(all);
          int[] changed =
              IntStream.range(0, rows.size())
                  .filter(i -> !change.apply(rows.get(i)).equals(rows.get(i)))
                  .toArray();
          List<List<Object>> replacements =
              Arrays.stream(changed).mapToObj(i -> cells(change.apply(rows.get(i)))).toList();
          return state.edit(
              Edit.update(all.column(HANDLE, changed), RowBatch.ofCells(WIDTH, replacements)));
        });
  }

  @Override
  public List<Row> rows() {
    TableState state = latest();
    List<Row> rows = Row.sorted(rowsOf(state.scan()));
    assertThat(state.size()).isEqualTo(rows.size());
    return rows;
  }

  /** The rows of a tier, through the index on that field. */
  List<Row> rowsOfTier(String tier) {
    RowBatch found = latest().lookup(new int[] {TIER}, RowBatch.of(1, Column.of(tier)));
    return Row.sorted(rowsOf(found)).stream()
        .filter(row -> tier.equals(row.item().tier()))
        .toList();
  }

  @Override
  public List<Integer> lastCounts() {
    return List.of(last.added(), last.changed(), last.removed());
  }

  @Override
  public long lastCommit() {
    return store.latest().commit();
  }

  @Override
  public List<Row> rowsAsOf(long commit) {
    return Row.sorted(rowsOf(store.latest().past(table).stateAsOf(commit).scan()));
  }

  @Override
  public Difference changes(long from, long to) {
    Changes changes = store.latest().past(table).netChanges(from, to);
    List<Row> records = rowsOf(changes.rows());
    List<Row> before = new ArrayList<>();
    List<Row> after = new ArrayList<>();
    int updates = 0;
    for (int i = 0; i < records.size(); i++) {
      (changes.isInsert(i) ? after : before).add(records.get(i));
      updates += changes.isInsert(i) && changes.isUpdate(i) ? 1 : 0;
    }
    return new Difference(Row.sorted(before), Row.sorted(after), updates);
  }

  @Override
  public Item itemAt(int key, long instant) {
    return rowsOf(lookup(latest(), key)).stream()
        .filter(row -> row.overlaps(key, instant, instant + 1))
        .map(Row::item)
        .findAny()
        .orElse(null);
  }

  private void record(Function<HistoryState, Outcome> apply) {
    write(
        state -> {
          last = apply.apply(state);
          return last.state();
        });
  }

  private void write(UnaryOperator<HistoryState> change) {
    try (Transaction transaction = store.begin()) {
      transaction.lock(table, LockWait.NONE);
      transaction.write(table, state -> change.apply((HistoryState) state));
      transaction.commit();
    } catch (HistoryViolation violation) {
      assertThat(violation.kind().name()).matches("CONFLICT.*|OVERLAP");
      throw new Refused();
    }
  }

  private static RowBatch lookup(TableState state, int key) {
    return state.lookup(new int[] {0}, RowBatch.of(1, Column.of((long) key)));
  }

  private static List<Object> cells(int key, Item item) {
    Item shown = item == null ? new Item("deleted", null) : item;
    return Arrays.asList((long) key, shown.tier(), shown.note(), null, null);
  }

  private static List<Object> cells(Row row) {
    Item item = row.item();
    return Arrays.asList((long) row.key(), item.tier(), item.note(), row.from(), end(row.to()));
  }

  private static Long end(long to) {
    return to == Row.OPEN ? null : to;
  }

  private static List<Row> rowsOf(RowBatch rows) {
    return IntStream.range(0, rows.size())
        .mapToObj(rows::row)
        .map(
            cells ->
                new Row(
                    ((Long) cells.get(0)).intValue(),
                    cells.get(3) == null ? 0 : (Long) cells.get(3),
                    cells.get(4) == null ? Row.OPEN : (Long) cells.get(4),
                    new Item((String) cells.get(1), (String) cells.get(2))))
        .toList();
  }

  @Override
  public String toString() {
    return "a history table";
  }

  private TableState latest() {
    return store.latest().past(table).stateAsOf(store.latest().commit());
  }
}
