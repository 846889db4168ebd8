package dev.varve.sql.internal.session.transaction;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import dev.varve.engine.internal.store.Root;
import dev.varve.engine.internal.store.Store;
import dev.varve.engine.internal.store.Transaction;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.session.client.SessionContext;
import dev.varve.sql.internal.session.shared.OpenTransaction;
import dev.varve.sql.internal.session.shared.QueryLog;
import dev.varve.sql.internal.session.shared.SharedState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A transaction over rows and catalog together.
 *
 * <p>Changes to the catalog are kept as edits, pure functions that are played over the committed
 * catalog for each statement and once more at the commit. So definitions need no lock: of two
 * sessions that create one name at once, the edit of the second fails, and its commit with it.
 *
 * <p>Only its own session uses it, but any thread may abort it. An idle one is then rolled back by
 * that thread, and a busy one by its own as soon as the running statement has stopped.
 */
final class UnitOfWork {
  private final SessionContext client;
  private final SharedState shared;
  private final Store<Catalog> store;
  private final Transaction rows;
  private final Instant started;
  private final List<UnaryOperator<Catalog>> edits = new ArrayList<>();

  /** Those of the edits that the transaction's own statements see. */
  private final List<UnaryOperator<Catalog>> visibleEdits = new ArrayList<>();

  private final List<QueryLog.Entry> writers = new ArrayList<>();
  private final Map<Long, StreamDefinition.Offset> streamOffsets = new HashMap<>();
  private boolean batch;
  private int editsBeforeStatement;
  private int visibleEditsBeforeStatement;
  private Root<Catalog> root;
  private Catalog catalog;
  private Catalog catalogBeforeStatement;
  private volatile @Nullable OpenTransaction listed;
  private volatile boolean aborted;
  private int runningStatements;

  UnitOfWork(SessionContext client, SharedState shared) {
    this.client = client;
    this.shared = shared;
    this.store = shared.store();
    this.rows = store.begin();
    this.started = shared.clock().instant();
    this.root = store.latest();
    this.catalog = root.directory();
    this.catalogBeforeStatement = catalog;
  }

  /** Shows the transaction to other sessions. Most that autocommit never need to be seen. */
  OpenTransaction list(@Nullable String name) {
    OpenTransaction entry = listed;
    if (entry == null) {
      OpenTransaction.Owner owner = new OpenTransaction.Owner(client.id(), client.user(), name);
      entry = shared.transactions().add(owner, started, this::abort);
      listed = entry;
    }
    return entry;
  }

  /** Runs a statement's work, during which no other thread rolls the transaction back. */
  <T> T use(Supplier<T> statement) {
    synchronized (this) {
      checkNotAborted();
      runningStatements++;
    }
    try {
      return statement.get();
    } finally {
      synchronized (this) {
        runningStatements--;
        rollBackIfAborted();
      }
    }
  }

  void checkNotAborted() {
    if (aborted) {
      throw INVALID_STATE.error(
          "Transaction %d was rolled back by SYSTEM$ABORT_TRANSACTION. Run ROLLBACK to go on.",
          list(null).id());
    }
  }

  private synchronized void abort() {
    aborted = true;
    rollBackIfAborted();
  }

  private void rollBackIfAborted() {
    if (aborted && runningStatements == 0) {
      rollback();
    }
  }

  void markAsBatch() {
    batch = true;
  }

  /** Whether it only gathers statements that would each have committed by themselves. */
  boolean isBatch() {
    return batch;
  }

  Transaction rows() {
    return rows;
  }

  Instant started() {
    return started;
  }

  /** The catalog as the running statement sees it. */
  Catalog catalog() {
    return catalog;
  }

  /** What the running statement reads, without the transaction's own work. */
  Root<Catalog> root() {
    return root;
  }

  Map<Long, StreamDefinition.Offset> streamOffsets() {
    return streamOffsets;
  }

  void beginStatement() {
    editsBeforeStatement = edits.size();
    visibleEditsBeforeStatement = visibleEdits.size();
    root = store.latest();
    rows.beginStatement(root);
    catalog = apply(visibleEdits, root.directory());
    catalogBeforeStatement = catalog;
  }

  void undoStatement() {
    visibleEdits.subList(visibleEditsBeforeStatement, visibleEdits.size()).clear();
    catalog = catalogBeforeStatement;
    rows.undoStatement();
    edits.subList(editsBeforeStatement, edits.size()).clear();
  }

  void edit(UnaryOperator<Catalog> change) {
    catalog = change.apply(catalog);
    edits.add(change);
    visibleEdits.add(change);
  }

  void editAtCommit(UnaryOperator<Catalog> change) {
    edits.add(change);
  }

  /** Notes a statement whose writes, and so whose place in time, are this transaction's. */
  void include(QueryLog.Entry statement) {
    writers.add(statement);
  }

  boolean hasWork() {
    return !edits.isEmpty() || rows.hasWork();
  }

  /** Publishes everything or, if it throws, nothing. Either way the transaction is over. */
  synchronized QueryLog.Place commit() {
    checkNotAborted();
    if (!hasWork()) {
      return rollback();
    }
    try {
      return settle(
          QueryLog.Place.of(store.commit(rows, latest -> shared.spareMemory(edited(latest)))));
    } catch (RuntimeException | Error e) {
      rollback();
      throw e;
    }
  }

  synchronized QueryLog.Place rollback() {
    rows.rollback();
    long latest = shared.latestCommit();
    return settle(new QueryLog.Place(latest, latest, shared.clock().instant()));
  }

  /** The latest catalog with all edits. Mostly it is the one that the last statement saw. */
  @SuppressWarnings("ReferenceEquality") // A change always makes a new root.
  private Catalog edited(Catalog latest) {
    return store.latest() == root && edits.size() == visibleEdits.size()
        ? catalog
        : apply(edits, latest);
  }

  private static Catalog apply(List<UnaryOperator<Catalog>> edits, Catalog catalog) {
    Catalog edited = catalog;
    for (UnaryOperator<Catalog> edit : edits) {
      edited = edit.apply(edited);
    }
    return edited;
  }

  private QueryLog.Place settle(QueryLog.Place place) {
    for (QueryLog.Entry writer : writers) {
      writer.setPlace(place);
    }
    writers.clear();
    OpenTransaction entry = listed;
    if (entry != null) {
      shared.transactions().remove(entry);
    }
    return place;
  }
}
