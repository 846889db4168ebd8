package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.CANCELLED;
import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;
import static dev.varve.sql.internal.error.ErrorCode.UNBOUND_PARAMETER;

import dev.varve.engine.internal.store.LockException;
import dev.varve.engine.internal.store.LockWait;
import dev.varve.engine.internal.store.TablePast;
import dev.varve.engine.internal.store.Transaction;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.QualifiedName;
import dev.varve.sql.internal.type.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One attempt at a statement: what its context shares with those of the statements inside it. */
final class Run {
  final Session session;
  final UnitOfWork work;
  final Request request;
  final Instant now;
  final List<String> warnings = new ArrayList<>();
  final Map<QualifiedName, Long> rowsRead = new ConcurrentHashMap<>();

  private final Cancellation timeout;
  private @Nullable SqlError lockFailure;

  /** What a client asked for, apart from the text. */
  record Request(
      StatementKind kind, String queryId, List<Value> parameters, Cancellation cancellation) {}

  /** Unwinds a statement whose view of the data was overtaken by another session's commit. */
  static final class Overtaken extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Overtaken() {
      super(null, null, false, false);
    }
  }

  Run(Session session, UnitOfWork work, Request request) {
    this(
        session,
        work,
        request,
        session.now(),
        new Cancellation(session.settings().statementTimeout()));
  }

  private Run(
      Session session, UnitOfWork work, Request request, Instant now, Cancellation timeout) {
    this.session = session;
    this.work = work;
    this.request = request;
    this.now = now;
    this.timeout = timeout;
  }

  /** The same statement, for one row of a batch. */
  Run with(List<Value> parameters) {
    Request next =
        new Request(request.kind(), request.queryId(), parameters, request.cancellation());
    return new Run(session, work, next, now, timeout);
  }

  Result result(Output output) {
    return new Result(
        request.kind(),
        output.fields(),
        output.rows(),
        output.updateCount(),
        request.queryId(),
        warnings,
        rowsRead);
  }

  long readCommit() {
    return work.rows().readCommit();
  }

  void checkInterrupted() {
    request.cancellation().check();
    timeout.check();
    session.checkCancelled();
  }

  /**
   * Takes a lock until the transaction ends. If anything was committed since the statement began,
   * it starts again with the lock in hand: so it reads one commit from start to end, and builds on
   * the work of the lock's last holder. Each restart wins a lock, so there are few.
   */
  void lock(SchemaObject<?> object, BiConsumer<Transaction, LockWait> take) {
    if (lockFailure != null) {
      throw lockFailure; // The planner asks again when it has missed its cache; wait only once.
    }
    long seen = readCommit();
    Duration patience = session.settings().lockTimeout();
    try {
      take.accept(work.rows(), new LockWait(patience, this::checkInterrupted));
    } catch (LockException e) {
      lockFailure = explain(e, object, patience).causedBy(e);
      throw lockFailure;
    }
    if (readCommit() != seen) {
      throw new Overtaken();
    }
  }

  private static SqlError explain(LockException failure, SchemaObject<?> object, Duration waited) {
    return switch (failure.reason()) {
      case TIMEOUT ->
          LOCK_TIMEOUT.error(
              "Another transaction still holds the lock on %s after %s. End that transaction, or"
                  + " raise LOCK_TIMEOUT.",
              object, Cancellation.inSeconds(waited));
      case DEADLOCK ->
          LOCK_TIMEOUT.error(
              "Deadlock: the lock on %s is held by a transaction that is waiting for this one. Roll"
                  + " back and try again.",
              object);
      case INTERRUPTED ->
          CANCELLED.error("The statement was cancelled while waiting for the lock on %s.", object);
    };
  }

  /**
   * Reads from a table's log, which answers with the fields of the very last commit. If another
   * session has changed those since the statement began, the statement starts again.
   */
  <T> T readLog(SchemaObject<TableDefinition> table, Function<TablePast, T> read) {
    T result = read.apply(work.rows().past(table.definition().storage()));
    Catalog latest = session.instance().store().betweenCommits(session.instance()::catalog);
    if (latest != work.committed()
        && !columns(latest, table).equals(columns(work.committed(), table))) {
      throw new Overtaken();
    }
    return result;
  }

  private static Optional<List<TableColumn>> columns(Catalog catalog, SchemaObject<?> table) {
    return catalog.object(table.id(), TableDefinition.class).map(now -> now.definition().columns());
  }

  Value parameter(int index) {
    if (index >= request.parameters().size()) {
      throw UNBOUND_PARAMETER.error("No value is bound to parameter %d.", index + 1);
    }
    return request.parameters().get(index);
  }
}
