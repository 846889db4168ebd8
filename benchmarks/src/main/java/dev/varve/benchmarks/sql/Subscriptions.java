package dev.varve.benchmarks.sql;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.StringJoiner;

/**
 * A type 2 pipeline: a table of events says how many seats an account has, and a table of plans
 * keeps the versions.
 *
 * <p>Events are numbered. An event's account and time are scattered functions of its number, so
 * every product sees the same ones, nearly all arrive late, and no two share a time or a value.
 */
final class Subscriptions implements AutoCloseable {
  /** How events reach the plans. */
  enum Upkeep {
    /** One MERGE that works out again the versions of each account that has an event. */
    MERGE,

    /** APPLY CHANGES into a history table, which only Varve has. */
    APPLY
  }

  private static final long TIME_STEP = 123_456_791;

  /** A prime, so that the times of that many events are distinct. */
  private static final long SECONDS = 199_999_991;

  private static final String PLAN_COLUMNS =
      "account INT, seats INT, starts_at TIMESTAMP, ends_at TIMESTAMP";

  private static final String VERSIONS =
      """
      SELECT account, seats, seen_at AS starts_at,
             LEAD(seen_at, 1, TIMESTAMP '9999-01-01 00:00:00')
               OVER (PARTITION BY account ORDER BY seen_at) AS ends_at
      FROM %s
      """;

  private static final String EVENTS_AND_THEIR_PLANS =
      """
      (SELECT account, seats, seen_at FROM events
       UNION ALL
       SELECT p.account, p.seats, p.starts_at
       FROM (SELECT DISTINCT account FROM events) touched
       JOIN plans p ON p.account = touched.account) known
      """;

  private static final String MERGE =
      """
      MERGE INTO plans USING (%s) fresh
      ON plans.account = fresh.account AND plans.starts_at = fresh.starts_at
      WHEN MATCHED AND plans.ends_at <> fresh.ends_at THEN UPDATE SET ends_at = fresh.ends_at
      WHEN NOT MATCHED THEN INSERT (account, seats, starts_at, ends_at)
        VALUES (fresh.account, fresh.seats, fresh.starts_at, fresh.ends_at)
      """
          .formatted(VERSIONS.formatted(EVENTS_AND_THEIR_PLANS));

  private static final String APPLY =
      "APPLY CHANGES INTO plans FROM events KEYS (account) SEQUENCE BY seen_at";

  private static final String CHECKSUM =
      "SELECT COUNT(*), SUM(MOD(p.seats, 1000) * EXTRACT(DAY FROM p.ends_at)) FROM ";

  private final Product product;
  private final Upkeep upkeep;
  private final int accounts;
  private final BenchmarkDatabase database;
  private long nextEvent;

  /** Empty tables in a fresh database. */
  Subscriptions(Product product, Upkeep upkeep, int accounts, long firstEvent) throws SQLException {
    this.product = product;
    this.upkeep = upkeep;
    this.accounts = accounts;
    this.nextEvent = firstEvent;
    this.database = new BenchmarkDatabase(product);
    database.run(
        "CREATE TABLE events (account INT, seats INT, seen_at TIMESTAMP)",
        upkeep == Upkeep.MERGE
            ? "CREATE TABLE plans (" + PLAN_COLUMNS + ")"
            : """
              CREATE TABLE plans (%s, PERIOD FOR term (starts_at, ends_at),
                PRIMARY KEY (account, term WITHOUT OVERLAPS)) WITH (open_end = '9999-01-01')
              """
                .formatted(PLAN_COLUMNS));
  }

  /** So many events, ten for each account on average, and the plans that follow from them. */
  static Subscriptions loaded(Product product, Upkeep upkeep, int events) throws SQLException {
    Subscriptions loaded = new Subscriptions(product, upkeep, events / 10, 0);
    loaded.generateEvents(events);
    if (upkeep == Upkeep.APPLY) {
      loaded.absorbEvents();
    } else {
      loaded.rebuildPlans();
    }
    if (product == Product.H2) {
      // DuckDB joins by hashing whatever is declared, and Varve makes its own indexes.
      loaded.database.run("CREATE INDEX by_account ON plans (account, starts_at)");
    }
    return loaded;
  }

  /** Replaces the events by new ones, which the database works out. */
  void generateEvents(int count) throws SQLException {
    String scattered = "MOD(n * %s, %s)".formatted(TIME_STEP, SECONDS);
    database.run(
        "DELETE FROM events",
        "INSERT INTO events SELECT MOD(MOD(n * n, 1000000007) + %s, %s), n, %s FROM %s"
            .formatted(
                scattered,
                accounts,
                product.timestamp(scattered),
                product.numbers(nextEvent, count)));
    nextEvent += count;
  }

  /** Replaces the events by new ones, written out as literals as a test would. */
  void spellOutEvents(int count) throws SQLException {
    StringJoiner insert = new StringJoiner(", ", "INSERT INTO events VALUES ", "");
    for (int i = 0; i < count; i++, nextEvent++) {
      long scattered = nextEvent * TIME_STEP % SECONDS;
      LocalDate day = LocalDate.EPOCH.plusDays(nextEvent * 7_919 % 20_011);
      insert.add("(" + scattered % accounts + ", " + nextEvent + ", '" + day + " 12:00:00')");
    }
    database.run("DELETE FROM events", insert.toString());
  }

  void absorbEvents() throws SQLException {
    database.run(upkeep == Upkeep.MERGE ? MERGE : APPLY);
  }

  /** Makes the plans anew from the events alone. */
  void rebuildPlans() throws SQLException {
    database.run("DROP TABLE plans", "CREATE TABLE plans AS " + VERSIONS.formatted("events"));
  }

  /** Finds the plan that held at each event. */
  long lookUpEvents() throws SQLException {
    return database.digest(
        """
        SELECT COUNT(*), SUM(p.seats) FROM events e JOIN plans p
        ON p.account = e.account AND e.seen_at >= p.starts_at AND e.seen_at < p.ends_at
        """);
  }

  /** Runs a small query that adds a number to a column, and names the result. */
  long askMostSeats(long extra, String name) throws SQLException {
    return database.digest(
        """
        SELECT e.account, COUNT(*), MAX(p.seats + %s) AS %s FROM events e
        JOIN plans p ON p.account = e.account GROUP BY e.account ORDER BY e.account
        """
            .formatted(extra, name));
  }

  long checksum() throws SQLException {
    return database.digest(CHECKSUM + "plans p");
  }

  /** The checksum of the accounts that have an event, which reads little of a large table. */
  long checksumOfTouched() throws SQLException {
    return database.digest(
        CHECKSUM + "(SELECT DISTINCT account FROM events) t JOIN plans p ON p.account = t.account");
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }
}
