package dev.varve.sql.internal.session.transaction;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import dev.varve.engine.internal.store.MemoryReserve;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.client.SessionContext;
import dev.varve.sql.internal.session.shared.QueryLog;
import dev.varve.sql.internal.session.shared.SharedState;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session's transaction, and the rules by which statements open, join and end one. */
public final class Transactions {
  private final SessionContext client;
  private final SharedState shared;
  private volatile @Nullable UnitOfWork open;

  /** Whether a failure has aborted the open transaction, which now waits for its end. */
  private boolean aborted;

  /** The commits around the running statement, if it has ended the open transaction. */
  private QueryLog.@Nullable Place ended;

  public Transactions(SessionContext client, SharedState shared) {
    this.client = client;
    this.shared = shared;
  }

  public boolean isOpen() {
    return open != null;
  }

  /** The id that SHOW TRANSACTIONS gives the open transaction. */
  public @Nullable Long currentId() {
    UnitOfWork work = open;
    return work == null ? null : work.list(null).id();
  }

  public void begin(@Nullable String name) {
    if (open == null) {
      open = new UnitOfWork(client, shared);
      open.list(name);
    }
  }

  /**
   * Opens a transaction for a batch that runs under autocommit. A statement that reads a stream or
   * the past would notice that those before it have not committed, so it commits them and runs
   * alone.
   */
  public void beginBatch() {
    if (open == null) {
      open = new UnitOfWork(client, shared);
      open.markAsBatch();
    }
  }

  public void commit() {
    if (aborted) {
      rollback();
      throw INVALID_STATE.error(
          "The transaction was rolled back, as one of its statements failed.");
    }
    UnitOfWork work = open;
    open = null;
    if (work != null) {
      ended = work.commit();
    }
  }

  public void rollback() {
    UnitOfWork work = open;
    open = null;
    aborted = false;
    if (work != null) {
      ended = work.rollback();
    }
  }

  /** A statement has failed, which under TRANSACTION_ABORT_ON_ERROR ends the open one's work. */
  public void noteFailure() {
    UnitOfWork work = open;
    aborted |= work != null && !work.isBatch() && client.settings().transactionAbortOnError();
  }

  /** Runs a statement in the transaction that its kind calls for. A failure undoes it. */
  public <T> T execute(
      StatementAttempt.Request request, QueryLog.Entry entry, Function<StatementAttempt, T> body) {
    StatementKind kind = request.kind();
    boolean writes = kind.effect() == StatementKind.Effect.WRITES;
    if (aborted && kind != StatementKind.TRANSACTION) {
      throw INVALID_STATE.error("A statement of this transaction failed. Run ROLLBACK to go on.");
    }
    if (kind.effect() == StatementKind.Effect.DEFINES) {
      commit();
    } else if (writes && !client.settings().autocommit()) {
      begin(null);
    }
    ended = null;
    // A statement that may end the open transaction cannot run inside it.
    boolean mayEnd = kind == StatementKind.TRANSACTION || kind == StatementKind.ALTER_SESSION;
    UnitOfWork joined = mayEnd ? null : open;
    if (joined != null) {
      try {
        return joined.use(() -> within(joined, request, entry, body));
      } catch (StatementAttempt.BatchInTheWay e) {
        commit();
        ended = null;
      } catch (OutOfMemoryError e) {
        if (writes) {
          shared.makeRoom();
        }
        throw e;
      }
    }
    try {
      return alone(request, entry, body);
    } catch (OutOfMemoryError e) {
      if (!kind.consumesStreams() || !shared.makeRoom()) {
        throw e;
      }
      return alone(request, entry, body);
    }
  }

  /** Runs a statement in order to describe it, and discards its effects. */
  public <T> T rehearse(StatementAttempt.Request request, Function<StatementAttempt, T> body) {
    UnitOfWork work = open == null ? new UnitOfWork(client, shared) : open;
    return work.use(
        () -> {
          try {
            return attempt(work, request, body);
          } finally {
            if (work == open) {
              work.undoStatement();
            } else {
              work.rollback();
            }
          }
        });
  }

  private <T> T alone(
      StatementAttempt.Request request, QueryLog.Entry entry, Function<StatementAttempt, T> body) {
    UnitOfWork work = new UnitOfWork(client, shared);
    work.include(entry);
    T result;
    try {
      result = work.use(() -> attempt(work, request, body));
    } catch (RuntimeException | Error e) {
      work.rollback();
      throw e;
    }
    boolean writes = work.hasWork();
    work.commit();
    if (ended != null) {
      entry.setPlace(ended);
    } else if (!writes) {
      span(entry);
    }
    return result;
  }

  private <T> T within(
      UnitOfWork work,
      StatementAttempt.Request request,
      QueryLog.Entry entry,
      Function<StatementAttempt, T> body) {
    boolean wrote = false;
    try {
      T result = attempt(work, request, body);
      wrote = request.kind().effect() == StatementKind.Effect.WRITES;
      return result;
    } catch (RuntimeException | Error e) {
      work.undoStatement();
      noteFailure();
      throw e;
    } finally {
      if (wrote) {
        work.include(entry);
      } else {
        span(entry);
      }
    }
  }

  /**
   * For BEFORE and AT (STATEMENT => ...), a statement that commits nothing itself spans the commits
   * made while it ran. It may have caused them, as a refresh, a task or a block does.
   */
  private void span(QueryLog.Entry entry) {
    entry.setPlace(
        new QueryLog.Place(entry.firstSeen(), shared.latestCommit(), shared.clock().instant()));
  }

  private <T> T attempt(
      UnitOfWork work, StatementAttempt.Request request, Function<StatementAttempt, T> body) {
    while (true) {
      work.beginStatement();
      StatementAttempt run = new StatementAttempt(client, shared, work, request);
      try {
        run.checkInterrupted();
        T result = body.apply(run);
        if (request.kind().consumesStreams() && work.hasWork()) {
          run.checkInterrupted(); // Up to here, a write can still be undone.
        }
        return result;
      } catch (StatementAttempt.Overtaken e) {
        work.undoStatement();
      } catch (OutOfMemoryError e) {
        MemoryReserve.release();
        throw e;
      }
    }
  }
}
