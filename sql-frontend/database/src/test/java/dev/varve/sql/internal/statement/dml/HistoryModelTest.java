package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.CONFLICTING_CHANGES;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.OVERLAPPING_PERIODS;
import static dev.varve.sql.internal.statement.dml.HistorySpelling.cells;
import static dev.varve.sql.internal.statement.dml.HistorySpelling.keyIs;
import static dev.varve.sql.internal.statement.dml.HistorySpelling.text;
import static dev.varve.sql.internal.statement.dml.PaperHistory.END;
import static dev.varve.sql.internal.statement.dml.PaperHistory.KEYS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.statement.dml.PaperHistory.Row;
import dev.varve.sql.internal.statement.dml.PaperHistory.Rules;
import dev.varve.sql.internal.statement.dml.PaperHistory.Seen;
import dev.varve.sql.internal.statement.dml.PaperHistory.Value;
import dev.varve.testing.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random statements against a {@link PaperHistory}. After each one the table is read in every way:
 * whole, through indexes, as of an instant, in the past, as changes and through a stream.
 */
class HistoryModelTest {
  private static final int STEPS = 50;

  @ParameterizedTest
  @CsvSource({
    "1, DATE,          false, ''",
    "2, TIMESTAMP_NTZ, true,  last untracked",
    "3, TIMESTAMP_LTZ, false, keep",
    "4, TIMESTAMP_TZ,  true,  untracked",
    "5, DATE,          true,  ranked",
    "6, TIMESTAMP_NTZ, false, ranked nulls untracked",
    "7, DATE,          false, truncated",
    "8, DATE,          false, truncated last",
    "9, DATE,          false, truncated ranked nulls"
  })
  void tableFollowsTheModel(long seed, String timeType, boolean hasSentinel, String options) {
    Rules rules =
        new Rules(
            options.contains("last"),
            options.contains("keep"),
            !options.contains("untracked"),
            options.contains("nulls"));
    Trial trial =
        new Trial(
            seed,
            new HistorySpelling(timeType, hasSentinel),
            rules,
            options.contains("ranked"),
            options.contains("truncated"));

    for (int step = 0; step < STEPS; step++) {
      trial.step();
      trial.compare();
    }

    assertThat(trial.refusals).isBetween(1, STEPS / 2);
  }

  private static final class Trial {
    final TestDatabase db = new TestDatabase();
    final Random random;
    final HistorySpelling sql;
    final Rules rules;

    /** Whether the feed has tie-breaks. It is then the only writer. */
    final boolean ranked;

    /** Whether the feed has truncations, which are its rows without a key. */
    final boolean truncated;

    final List<Seen> delivered = new ArrayList<>();

    /** The states that the variables S0, S1 and so on name. */
    final List<PaperHistory> past = new ArrayList<>();

    PaperHistory model;
    PaperHistory consumed;
    @Nullable PaperHistory beforeTransaction;
    int refusals;

    Trial(long seed, HistorySpelling sql, Rules rules, boolean ranked, boolean truncated) {
      this.truncated = truncated;
      this.random = new Random(seed);
      this.sql = sql;
      this.rules = rules;
      this.ranked = ranked;
      model = new PaperHistory(rules);
      consumed = model;
      db.run(
          sql.createTable(rules),
          "CREATE STREAM news ON TABLE dim; CREATE TABLE sink (id INT)",
          """
          CREATE TABLE feed (id INT, shop STRING, tier STRING, note STRING, seen %s, rank INT,
            gone BOOLEAN)
          """
              .formatted(sql.timeType()),
          // Rows that ended long ago and that no statement touches make indexes worth their while.
          """
          INSERT INTO dim SELECT -1 - SEQ4(), '0', 'a', NULL, '1900-01-01', '1900-01-02'
          FROM TABLE(GENERATOR(ROWCOUNT => 40))
          """,
          "INSERT INTO sink SELECT id FROM news");
    }

    void step() {
      int choice = random.nextInt(10);
      if (choice == 0) {
        beginOrEndTransaction();
      } else if (choice == 1 && beforeTransaction == null && !past.isEmpty()) {
        consumeOrGoBack();
      } else if (choice < 6 || ranked) {
        applyChanges();
      } else if (choice == 6) {
        applySnapshot();
      } else {
        writeDirectly();
      }
    }

    void applyChanges() {
      List<Seen> batch = new ArrayList<>();
      for (int size = 1 + random.nextInt(2); batch.size() < size; ) {
        batch.add(
            !delivered.isEmpty() && random.nextInt(3) == 0
                ? delivered.get(random.nextInt(delivered.size()))
                : seen(random.nextInt(KEYS), random.nextInt(END)));
      }
      fillFeed(batch);
      if (truncated && random.nextInt(4) == 0) {
        Seen like = seen(0, random.nextBoolean() ? batch.get(0).time() : random.nextInt(END));
        db.run(
            "INSERT INTO feed (seen, rank) VALUES (%s, %d)"
                .formatted(sql.time(like.time()), like.rank()));
        for (int key = 0; key < KEYS; key++) {
          batch.add(new Seen(key, like.time(), null, like.rank()));
        }
      }
      apply(
          batch,
          """
          APPLY CHANGES INTO dim FROM feed KEYS (id, shop) %s APPLY AS DELETE WHEN gone
          APPLY AS TRUNCATE WHEN id IS NULL
          SEQUENCE BY seen %s COLUMNS tier, note
          """
              .formatted(
                  rules.ignoresNulls() ? "IGNORE NULL UPDATES" : "", ranked ? ", rank" : ""));
    }

    void applySnapshot() {
      int time = random.nextInt(END);
      List<Seen> batch =
          Stream.iterate(0, key -> key + 1).limit(KEYS).map(key -> seen(key, time)).toList();
      fillFeed(batch);
      apply(
          batch,
          "APPLY SNAPSHOT INTO dim FROM (SELECT id, shop, tier, note FROM feed WHERE NOT gone)"
              + " KEYS (id, shop) AS OF "
              + sql.time(time));
    }

    void fillFeed(List<Seen> batch) {
      delivered.addAll(batch);
      db.run(
          batch.stream()
              .map(
                  seen ->
                      "(%s, %s, %d, %b)"
                          .formatted(
                              cells(seen.key(), seen.value()),
                              sql.time(seen.time()),
                              seen.rank(),
                              seen.value() == null))
              .collect(joining(", ", "INSERT OVERWRITE INTO feed VALUES ", "")));
    }

    void apply(List<Seen> batch, String statement) {
      attempt(
          statement + (rules.tracksNote() ? "" : " TRACK HISTORY ON tier"),
          history -> history.observe(batch));
    }

    void writeDirectly() {
      int key = random.nextInt(KEYS);
      int other = random.nextInt(KEYS);
      int from = random.nextInt(END);
      int to = Math.min(END, from + 1 + random.nextInt(5));
      Value value = value();
      List<Row> whole = model.rowsDuring(key, from, to);
      List<Row> parts = whole.stream().map(row -> row.during(from, to)).toList();
      String portion = "dim FOR PORTION OF p FROM %s TO %s".formatted(sql.time(from), sql.time(to));
      String ofKey = " WHERE " + keyIs(key, " AND");
      String meeting =
          "%s AND %s < %d AND %s > %d"
              .formatted(ofKey, sql.instant("since"), to, sql.instant("until"), from);
      switch (random.nextInt(7)) {
        case 0 ->
            attempt(
                "INSERT INTO dim VALUES (%s, %s, %s)"
                    .formatted(cells(key, value), sql.time(from), sql.time(to)),
                history -> history.write(List.of(), List.of(new Row(key, from, to, value))));
        case 1 -> delete("DELETE FROM " + portion + ofKey, parts);
        case 2 -> delete("DELETE FROM dim" + meeting, whole);
        case 3 ->
            update(
                "UPDATE " + portion + " SET tier = " + text(value.tier()) + ofKey,
                parts,
                row ->
                    new Row(
                        key, row.from(), row.to(), new Value(value.tier(), row.value().note())));
        case 4 ->
            update(
                "UPDATE dim SET " + keyIs(other, ",") + meeting,
                whole,
                row -> new Row(other, row.from(), row.to(), row.value()));
        case 5 ->
            update(
                "UPDATE dim SET since = " + sql.time(from) + meeting,
                whole,
                row -> new Row(key, from, row.to(), row.value()));
        default ->
            update(
                "MERGE INTO dim USING (SELECT %s AS t) ON %s WHEN MATCHED THEN UPDATE SET until = t"
                    .formatted(sql.time(to), meeting.replace("WHERE", "")),
                whole,
                row -> new Row(key, row.from(), to, row.value()));
      }
    }

    void delete(String statement, List<Row> rows) {
      attempt(statement, history -> history.write(rows, List.of()));
    }

    void update(String statement, List<Row> rows, UnaryOperator<Row> change) {
      attempt(statement, history -> history.write(rows, rows.stream().map(change).toList()));
    }

    void attempt(String statement, Consumer<PaperHistory> effect) {
      PaperHistory next = model.copy();
      try {
        effect.accept(next);
      } catch (PaperHistory.Refused refused) {
        refusals++;
        assertThat(db.check(statement).error().code())
            .isIn(CONFLICTING_CHANGES, OVERLAPPING_PERIODS, INVALID_PERIOD);
        return;
      }
      db.run(statement);
      model = next;
    }

    void beginOrEndTransaction() {
      PaperHistory before = beforeTransaction;
      beforeTransaction = before == null ? model : null;
      if (before == null) {
        db.run("BEGIN");
      } else if (random.nextBoolean()) {
        db.run("COMMIT");
      } else {
        db.run("ROLLBACK");
        model = before;
      }
    }

    void consumeOrGoBack() {
      if (random.nextBoolean()) {
        db.run("INSERT INTO sink SELECT id FROM news");
      } else {
        int state = random.nextInt(past.size());
        db.run(
            "CREATE TABLE earlier CLONE dim AT(TIMESTAMP => $s" + state + ")",
            "DROP TABLE dim; ALTER TABLE earlier RENAME TO dim",
            "CREATE OR REPLACE STREAM news ON TABLE dim");
        model = past.get(state);
        past.clear();
      }
      consumed = model;
    }

    void compare() {
      int time = random.nextInt(END);
      expectRows("dim WHERE id >= 0", model, row -> true);
      expectRows("dim WHERE tier = 'b'", model, row -> "b".equals(row.value().tier()));
      expectRows("dim WHERE since = " + sql.time(time), model, row -> row.from() == time);
      expectRows(
          "(SELECT %s AS t) JOIN dim FOR p AS OF t ON id = 0".formatted(sql.time(time)),
          model,
          row -> row.key() < 2 && row.from() <= time && time < row.to());
      if (beforeTransaction == null) {
        db.run("SET s" + past.size() + " = CURRENT_TIMESTAMP()");
        past.add(model);
        int state = random.nextInt(past.size());
        String at = " AT(TIMESTAMP => $s" + state + ")";
        expectRows("dim" + at + " WHERE id >= 0", past.get(state), row -> true);
        expectChanges("dim CHANGES(INFORMATION => DEFAULT)" + at, past.get(state));
        expectChanges("news", consumed);
      }
    }

    void expectRows(String from, PaperHistory state, Predicate<Row> wanted) {
      db.check(sql.select() + " FROM " + from)
          .returnsInAnyOrder(
              state.rows().stream()
                  .filter(wanted)
                  .map(HistorySpelling::print)
                  .toArray(String[]::new));
    }

    void expectChanges(String from, PaperHistory start) {
      db.check(sql.select() + ", METADATA$ACTION, METADATA$ISUPDATE FROM " + from)
          .returnsInAnyOrder(
              Stream.concat(onlyIn(start, model, "DELETE"), onlyIn(model, start, "INSERT"))
                  .toArray(String[]::new));
    }

    static Stream<String> onlyIn(PaperHistory state, PaperHistory other, String action) {
      List<Row> others = other.rows();
      return state.rows().stream()
          .filter(row -> !others.contains(row))
          .map(
              row -> {
                boolean isUpdate =
                    others.stream().anyMatch(o -> o.key() == row.key() && o.from() == row.from());
                return HistorySpelling.print(row) + " | " + action + " | " + isUpdate;
              });
    }

    Seen seen(int key, int time) {
      return new Seen(
          key, time, random.nextInt(5) == 0 ? null : value(), ranked ? random.nextInt(2) : 0);
    }

    Value value() {
      return new Value(word(), word());
    }

    @Nullable String word() {
      int choice = random.nextInt(4);
      return choice == 0 ? null : choice == 1 ? "b" : "a";
    }
  }
}
