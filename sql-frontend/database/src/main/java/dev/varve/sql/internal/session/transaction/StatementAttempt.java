package dev.varve.sql.internal.session.transaction;

import static dev.varve.sql.internal.error.ErrorCode.CANCELLED;
import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;
import static dev.varve.sql.internal.error.ErrorCode.UNBOUND_PARAMETER;

import dev.varve.engine.internal.store.LockException;
import dev.varve.engine.internal.store.LockWait;
import dev.varve.engine.internal.store.Root;
import dev.varve.engine.internal.store.TablePast;
import dev.varve.engine.internal.store.Transaction;
import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.client.SessionContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.shared.OpenTransaction;
import dev.varve.sql.internal.session.shared.OpenTransaction.LockRequest;
import dev.varve.sql.internal.session.shared.SharedState;
import dev.varve.sql.internal.type.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One attempt at a statement: the state that it shares with the statements nested in it. */
public final class StatementAttempt {
  private final SessionContext client;
  private final SharedState shared;
  private final UnitOfWork work;
  private final Request request;
  private final Instant now;
  private final List<String> warnings = new ArrayList<>();
  private final Map<QualifiedName, Long> rowsRead = new ConcurrentHashMap<>();

  private final Cancellation timeout;
  private @Nullable SqlError lockFailure;

  /** What a client asked for, apart from the text. */
  public record Request(
      StatementKind kind, String queryId, List<Value> parameters, Cancellation cancellation) {}

  /** Thrown to restart a statement after another session has committed. */
  static final class Overtaken extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Overtaken() {
      super(null, null, false, false);
    }
  }

  /** Thrown to restart a statement once the earlier ones of its batch have committed. */
  static final class BatchInTheWay extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BatchInTheWay() {
      super(null, null, false, false);
    }
  }

  StatementAttempt(SessionContext client, SharedState shared, UnitOfWork work, Request request) {
    this(
        client,
        shared,
        work,
        request,
        client.now(),
        new Cancellation(client.settings().statementTimeout()));
  }

  private StatementAttempt(
      SessionContext client,
      SharedState shared,
      UnitOfWork work,
      Request request,
      Instant now,
      Cancellation timeout) {
    this.client = client;
    this.shared = shared;
    this.work = work;
    this.request = request;
    this.now = now;
    this.timeout = timeout;
  }

  /** The same statement, for one row of a batch. */
  public StatementAttempt with(List<Value> parameters) {
    Request next =
        new Request(request.kind(), request.queryId(), parameters, request.cancellation());
    return new StatementAttempt(client, shared, work, next, now, timeout);
  }

  public Result result(Output output) {
    return new Result(
        request.kind(),
        output.fields(),
        output.rows(),
        output.updateCount(),
        request.queryId(),
        warnings,
        rowsRead);
  }

  public SessionContext client() {
    return client;
  }

  public SharedState shared() {
    return shared;
  }

  public Request request() {
    return request;
  }

  /** The statement's time, which does not move while it runs. */
  public Instant now() {
    return now;
  }

  /** For reading states and creating storage. Locks are taken through {@link #lock} only. */
  public Transaction rows() {
    return work.rows();
  }

  public Instant transactionStart() {
    return work.started();
  }

  /** The offset from which the transaction reads each stream that it has read, by id. */
  public Map<Long, StreamDefinition.Offset> streamOffsets() {
    return work.streamOffsets();
  }

  /** The catalog, with this transaction's edits so far. */
  public Catalog catalog() {
    return work.catalog();
  }

  /** False for an object that this transaction has created, and that has no past yet. */
  public boolean isCommitted(SchemaObject<?> object) {
    return root().directory().object(object.id()).isPresent();
  }

  /** The committed catalog and tables that the statement reads. */
  public Root<Catalog> root() {
    return work.root();
  }

  /** Changes the catalog now, and again at the commit. */
  public void edit(UnaryOperator<Catalog> change) {
    work.edit(change);
  }

  /** Changes the catalog only at the commit. The edit may fail the commit by throwing. */
  public void editAtCommit(UnaryOperator<Catalog> change) {
    work.editAtCommit(change);
  }

  public void warn(String sentence) {
    warnings.add(sentence);
  }

  public void countRowsRead(QualifiedName table, int rows) {
    rowsRead.merge(table, (long) rows, Long::sum);
  }

  public long rowsRead() {
    return rowsRead.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The commit as of which the statement reads every table. */
  public long readCommit() {
    return work.rows().readCommit();
  }

  public void checkInterrupted() {
    request.cancellation().check();
    timeout.check();
    client.checkCancelled();
    work.checkNotAborted();
  }

  /**
   * Takes a lock until the transaction ends. If anything was committed since the statement began,
   * the statement restarts holding the lock: so it reads one commit from start to end, and builds
   * on the work of the lock's last holder. Each restart wins a lock, so there are few.
   */
  public void lock(SchemaObject<?> object, BiConsumer<Transaction, LockWait> take) {
    if (lockFailure != null) {
      throw lockFailure; // The planner asks again when it has missed its cache; wait only once.
    }
    long seen = readCommit();
    Duration patience = client.settings().lockTimeout();
    OpenTransaction transaction = work.list(null);
    boolean heldBefore = transaction.holds(object);
    try {
      if (!heldBefore) {
        transaction.note(new LockRequest(object, request.queryId(), null));
      }
      take.accept(work.rows(), new LockWait(patience, this::checkInterrupted));
      if (!heldBefore) {
        transaction.note(new LockRequest(object, request.queryId(), shared.clock().instant()));
      }
    } catch (LockException e) {
      lockFailure = explain(e, object, patience).causedBy(e);
      throw lockFailure;
    } finally {
      if (!transaction.holds(object)) {
        transaction.giveUp(object);
      }
    }
    if (readCommit() != seen) {
      throw new Overtaken();
    }
  }

  private SqlError explain(LockException failure, SchemaObject<?> object, Duration waited) {
    Optional<OpenTransaction> holder = shared.transactions().holderOf(object);
    String who = holder.map(StatementAttempt::describe).orElse("another transaction");
    return switch (failure.reason()) {
      case TIMEOUT ->
          LOCK_TIMEOUT.error(
              "After %s, the lock on %s is still held by %s. End that transaction%s, or raise"
                  + " LOCK_TIMEOUT.",
              Cancellation.inSeconds(waited),
              object,
              who,
              holder
                  .map(one -> ", if need be with SELECT SYSTEM$ABORT_TRANSACTION(" + one.id() + ")")
                  .orElse(""));
      case DEADLOCK ->
          LOCK_TIMEOUT.error(
              "Deadlock: the lock on %s is held by %s, which is waiting for this one. Roll back and"
                  + " try again.",
              object, who);
      case INTERRUPTED ->
          CANCELLED.error("The statement was cancelled while waiting for the lock on %s.", object);
    };
  }

  private static String describe(OpenTransaction holder) {
    return String.format(
        Locale.ROOT,
        "transaction %d of session %d (user %s, begun at %s)",
        holder.id(),
        holder.owner().sessionId(),
        holder.owner().user(),
        holder.started());
  }

  /** A table's log, up to the commit that the statement reads. */
  public TablePast log(SchemaObject<TableDefinition> table) {
    return work.rows().past(table.definition().storage());
  }

  /**
   * Call it before reading a stream or the past. Inside a batch, it commits the earlier statements
   * and restarts this one.
   */
  public void leaveBatch() {
    if (work.isBatch()) {
      throw new BatchInTheWay();
    }
  }

  public Value parameter(int index) {
    if (index >= request.parameters().size()) {
      throw UNBOUND_PARAMETER.error("No value is bound to parameter %d.", index + 1);
    }
    return request.parameters().get(index);
  }
}
