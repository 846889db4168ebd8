package dev.varve.testing;

import dev.varve.sql.internal.api.Instances;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Script;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A session on a fresh database whose manual clock reads 2026-01-01 00:00:00.
 *
 * <pre>{@code
 * private final TestDatabase db = new TestDatabase();
 *
 * db.run("CREATE TABLE t (id INT, name STRING); INSERT INTO t VALUES (1, 'a'), (2, NULL)");
 * db.check("SELECT * FROM t ORDER BY id").returns("1 | a", "2 | NULL");
 * db.check("DELETE FROM t").counts(2);
 * db.check("SELECT nmae FROM t").fails(UNKNOWN_COLUMN, "Did you mean NAME?").at(1, 8);
 * }</pre>
 */
public final class TestDatabase {
  private final Session session;

  public TestDatabase() {
    this(Instances.open(DatabaseClock.manual(Instant.parse("2026-01-01T00:00:00Z"))).openSession());
  }

  private TestDatabase(Session session) {
    this.session = session;
  }

  /** This session in a fork of the database. */
  public TestDatabase fork() {
    return new TestDatabase(session.fork());
  }

  /** Another session on the same database. */
  public TestDatabase connect() {
    return new TestDatabase(session.instance().openSession());
  }

  public Session session() {
    return session;
  }

  /** Runs scripts, each of one statement or several. */
  public TestDatabase run(String... scripts) {
    for (String script : scripts) {
      Script.split(script).forEach(part -> session.execute(part.text()));
    }
    return this;
  }

  /** Runs one statement, whose parameters are Java values. */
  public Result execute(String sql, Object... parameters) {
    return session.execute(
        sql, Stream.of(parameters).map(value -> Value.of(value).widened()).toList());
  }

  /** A statement's rows, written as {@link Outcome#returns} expects them. */
  public List<String> rows(String sql, Object... parameters) {
    return Outcome.print(execute(sql, parameters));
  }

  /** Runs one statement, which may fail, for assertions on what came of it. */
  public Outcome check(String sql, Object... parameters) {
    try {
      return new Outcome(sql, execute(sql, parameters), null);
    } catch (SqlError error) {
      return new Outcome(sql, null, error);
    }
  }
}
