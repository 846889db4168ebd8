package dev.varve.engine.internal.store;

import static dev.varve.engine.internal.store.Fixture.PATIENT;
import static dev.varve.engine.internal.store.Fixture.cells;
import static dev.varve.engine.internal.store.Fixture.contents;
import static dev.varve.engine.internal.store.Fixture.handles;
import static dev.varve.engine.internal.store.Fixture.records;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultiset;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/**
 * Runs random transactions against a table and against plain maps. The first field of each row is a
 * serial number, which is the model's idea of the row's identity.
 */
class StoreModelTest {
  @Property(tries = 40, seed = "1")
  void everyCommitReadsAsItDidInTheModel(@ForAll long seed) {
    Run run = new Run(seed);
    run.states.forEach(
        (commit, rows) ->
            assertSameRows(contents(run.fixture.past(run.table).stateAsOf(commit)), rows.values()));
  }

  @Property(tries = 40, seed = "2")
  void netChangesLeadFromAnyStateToAnyLaterOne(@ForAll long seed) {
    Run run = new Run(seed);
    Map<Object, Object> rowIds = HashBiMap.create();
    for (int i = 0; i < 12; i++) {
      long from = run.someCommit(0);
      long to = run.someCommit(from);
      Changes changes = run.fixture.past(run.table).netChanges(from, to);

      assertSameRows(records(changes), difference(run.states.get(from), run.states.get(to)));
      Column ids = changes.rowIds(1);
      for (int record = 0; record < changes.size(); record++) {
        Object earlier = rowIds.put(changes.rows().column(0).get(record), ids.get(record));
        assertThat(earlier).isIn(null, ids.get(record));
      }
    }
    Statistics.label("compacted").collect(run.compacted());
    Statistics.label("compacted").coverage(runs -> runs.check(true).percentage(p -> p > 30));
  }

  @Property(tries = 40, seed = "3")
  void appendOnlyChangesAreTheRowsAsFirstInserted(@ForAll long seed) {
    Run run = new Run(seed);
    long from = run.someCommit(0);
    long to = run.someCommit(from);
    List<List<Object>> expected = new ArrayList<>();
    run.inserts.subMap(from, false, to, true).values().forEach(m -> expected.addAll(m.values()));

    assertSameRows(cells(run.fixture.past(run.table).appendOnlyChanges(from, to).rows()), expected);
  }

  @Property(tries = 40, seed = "4")
  void lookupsEqualFiltersInAnyOrderOfStates(@ForAll long seed) {
    Run run = new Run(seed);
    for (int i = 0; i < 20; i++) {
      long commit = run.someCommit(0);
      run.checkLookup(run.fixture.past(run.table).stateAsOf(commit), run.states.get(commit));
    }
  }

  private static List<String> difference(
      Map<Object, List<Object>> before, Map<Object, List<Object>> after) {
    List<String> records = new ArrayList<>();
    before.forEach(
        (serial, row) -> {
          if (!row.equals(after.get(serial))) {
            records.add((after.containsKey(serial) ? "--" : "-") + row);
          }
        });
    after.forEach(
        (serial, row) -> {
          if (!row.equals(before.get(serial))) {
            records.add((before.containsKey(serial) ? "++" : "+") + row);
          }
        });
    return records;
  }

  private static <T> void assertSameRows(Collection<T> actual, Collection<T> expected) {
    assertThat((Object) HashMultiset.create(actual)).isEqualTo(HashMultiset.create(expected));
  }

  private static final class Run {
    final Fixture fixture = new Fixture();
    final Table table = fixture.create(PlainState.empty(3));
    final TreeMap<Long, Map<Object, List<Object>>> states = new TreeMap<>();
    final TreeMap<Long, Map<Object, List<Object>>> inserts = new TreeMap<>();
    final Random random;
    final Set<Integer> retired = new HashSet<>();
    int width = 3;
    long serial;

    Run(long seed) {
      random = new Random(seed);
      states.put(fixture.past(table).latestCommit(), new LinkedHashMap<>());
      for (int i = 0; i < 14; i++) {
        if (random.nextInt(4) == 0) {
          fork();
        }
        if (random.nextInt(6) == 0) {
          alter();
        } else {
          transact();
        }
      }
    }

    /** Goes on in either a fork or its original, after the other has written and read its past. */
    void fork() {
      Store<Claims> original = fixture.store;
      Store<Claims> fork = original.fork(() -> fixture.now);
      boolean forkGoesOn = random.nextBoolean();
      fixture.store = forkGoesOn ? original : fork;
      long inserted = fixture.write(table, t -> t.insert(table, toRows(newRows().values())));
      fixture.write(table, t -> t.truncate(table));
      assertThat(fixture.past(table).stateAsOf(inserted).size())
          .isGreaterThanOrEqualTo(states.lastEntry().getValue().size());
      fixture.store = forkGoesOn ? fork : original;
    }

    /** Some statements, some of them undone, while other transactions insert. */
    void transact() {
      Map<Object, List<Object>> rows = new LinkedHashMap<>(states.lastEntry().getValue());
      Map<Object, List<Object>> inserted = new LinkedHashMap<>();
      try (Transaction transaction = fixture.store.begin()) {
        for (int statements = 1 + random.nextInt(4); statements > 0; statements--) {
          transaction.beginStatement(fixture.store.latest());
          boolean undone = random.nextInt(5) == 0;
          write(
              transaction,
              undone ? new LinkedHashMap<>(rows) : rows,
              undone ? new HashMap<>() : inserted);
          if (undone) {
            transaction.undoStatement();
          }
          assertSameRows(contents(transaction.read(table)), rows.values());
          checkLookup(transaction.read(table), rows);
          if (random.nextInt(4) == 0) {
            rows.putAll(insertElsewhere());
          }
        }
        if (random.nextInt(5) > 0) {
          long commit = transaction.commit().number();
          states.put(commit, rows);
          inserts.put(commit, inserted);
        }
      }
      assertSameRows(contents(fixture.latest(table)), states.lastEntry().getValue().values());
    }

    void write(
        Transaction transaction,
        Map<Object, List<Object>> rows,
        Map<Object, List<Object>> inserted) {
      int kind = random.nextInt(10);
      Map<Object, List<Object>> fresh = kind == 0 ? Map.of() : newRows();
      if (kind == 0) {
        transaction.lock(table, PATIENT);
        transaction.truncate(table);
        rows.clear();
      } else if (kind < 4) {
        transaction.insert(table, toRows(fresh.values()));
      } else {
        transaction.lock(table, PATIENT);
        RowBatch present = transaction.read(table).scan();
        RowNumbers deleted = new RowNumbers();
        RowNumbers updated = new RowNumbers();
        List<List<Object>> replacements = new ArrayList<>();
        int oneIn = 2 + random.nextInt(6);
        for (int row = 0; row < present.size(); row++) {
          Object id = present.column(0).get(row);
          int fate = random.nextInt(oneIn);
          if (fate == 0) {
            deleted.add(row);
            rows.remove(id);
          } else if (fate == 1) {
            updated.add(row);
            replacements.add(newRow(id));
            rows.put(id, replacements.get(replacements.size() - 1));
          }
        }
        Column handles = handles(present);
        transaction.edit(
            table,
            new Edit(
                handles.pick(deleted.toArray()),
                handles.pick(updated.toArray()),
                toRows(replacements),
                toRows(fresh.values())));
      }
      rows.putAll(fresh);
      inserted.putAll(fresh);
    }

    Map<Object, List<Object>> insertElsewhere() {
      Map<Object, List<Object>> fresh = newRows();
      try (Transaction other = fixture.store.begin()) {
        other.insert(table, toRows(fresh.values()));
        Map<Object, List<Object>> rows = new LinkedHashMap<>(states.lastEntry().getValue());
        rows.putAll(fresh);
        long commit = other.commit().number();
        states.put(commit, rows);
        inserts.put(commit, new HashMap<>(fresh));
      }
      return fresh;
    }

    /** The model alters a field by rewriting its whole past. */
    void alter() {
      int kind = random.nextInt(3);
      int field = kind == 0 ? width++ : 2 + random.nextInt(width - 2);
      Object fill = newCell();
      UnaryOperator<Object> convert = cell -> cell == null ? null : "<" + cell + ">";
      UnaryOperator<Column> conversion =
          cells ->
              Column.of(
                  IntStream.range(0, cells.size()).mapToObj(cells::get).map(convert).toArray());
      long commit =
          fixture.write(
              table,
              transaction -> {
                switch (kind) {
                  case 0 -> transaction.addField(table, fill);
                  case 1 -> transaction.retireField(table, field);
                  default -> transaction.convertField(table, field, conversion);
                }
              });
      if (kind == 1) {
        retired.add(field);
      }
      for (Map<Long, Map<Object, List<Object>>> past : List.of(states, inserts)) {
        for (Map<Object, List<Object>> rows : past.values()) {
          rows.replaceAll(
              (id, row) -> {
                List<Object> altered = new ArrayList<>(row);
                switch (kind) {
                  case 0 -> altered.add(fill);
                  case 1 -> altered.set(field, null);
                  default -> altered.set(field, convert.apply(row.get(field)));
                }
                return altered;
              });
        }
      }
      states.put(commit, new LinkedHashMap<>(states.lastEntry().getValue()));
    }

    void checkLookup(TableState state, Map<Object, List<Object>> rows) {
      int[] columns = random.nextBoolean() ? new int[] {1} : new int[] {width - 1, 1};
      UnaryOperator<List<Object>> keyOf = row -> Arrays.stream(columns).mapToObj(row::get).toList();
      List<List<Object>> keys =
          IntStream.range(0, 3).mapToObj(i -> keyOf.apply(newRow(0L))).distinct().toList();
      RowBatch found = state.lookup(columns, RowBatch.ofCells(columns.length, keys));

      boolean indexed = state.size() > 32;
      assertSameRows(
          cells(found.project(RowNumbers.range(0, width))),
          rows.values().stream().filter(r -> !indexed || keys.contains(keyOf.apply(r))).toList());
    }

    long someCommit(long earliest) {
      List<Long> commits = List.copyOf(states.tailMap(earliest).keySet());
      return commits.get(random.nextInt(commits.size()));
    }

    boolean compacted() {
      return fixture
          .store
          .latest()
          .log(table)
          .between(states.firstKey(), states.lastKey())
          .anyMatch(Log::isCompaction);
    }

    Map<Object, List<Object>> newRows() {
      Map<Object, List<Object>> rows = new LinkedHashMap<>();
      for (int count = random.nextInt(random.nextBoolean() ? 4 : 120); count > 0; count--) {
        rows.put(++serial, newRow(serial));
      }
      return rows;
    }

    List<Object> newRow(Object id) {
      Object[] cells = new Object[width];
      Arrays.setAll(cells, field -> field == 0 ? id : retired.contains(field) ? null : newCell());
      return Arrays.asList(cells);
    }

    Object newCell() {
      return Arrays.<Object>asList(null, 1L, 2L, "wide").get(random.nextInt(4));
    }

    RowBatch toRows(Collection<List<Object>> rows) {
      return RowBatch.ofCells(width, List.copyOf(rows));
    }
  }
}
