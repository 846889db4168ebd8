package dev.varve.engine.internal.store;

import static com.google.common.base.Preconditions.checkState;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;

/**
 * A series of statements whose writes, to any tables, become visible together or not at all. One
 * thread at a time may use it.
 *
 * <p>Isolation is READ COMMITTED: a statement reads every table as of one commit, with the
 * transaction's own writes on top. A writer first {@linkplain #lock locks} the table, then reads
 * it, then writes. Only {@linkplain #insert inserting} into a plain table needs no lock.
 */
public final class Transaction implements AutoCloseable {
  private final Store<?> store;
  private final long startCommit;
  private final Map<Object, WriteLock> locks = new LinkedHashMap<>();
  private final Set<Table> touched = new LinkedHashSet<>();
  private final Map<Table, Draft> drafts = new LinkedHashMap<>();
  private final List<Consumer<Commit>> bookkeeping = new ArrayList<>();

  /** The draft, or null, that each table had before the running statement first changed it. */
  private final Map<Table, @Nullable Draft> undo = new LinkedHashMap<>();

  private int bookkeepingBeforeStatement;
  private Root<?> root;
  private boolean ended;

  Transaction(Store<?> store, Root<?> root) {
    this.store = store;
    this.startCommit = root.commit();
    this.root = root;
  }

  /** The last commit before the transaction began. */
  public long startCommit() {
    return startCommit;
  }

  /** The commit as of which the running statement reads. */
  public long readCommit() {
    return root.commit();
  }

  /** Keeps what the last statement did, and starts one that reads the store's latest root. */
  public void beginStatement(Root<?> latest) {
    checkOpen();
    undo.clear();
    bookkeepingBeforeStatement = bookkeeping.size();
    root = latest;
  }

  /** Takes back the running statement's writes and bookkeeping. Its locks stay held. */
  public void undoStatement() {
    checkOpen();
    undo.forEach((table, before) -> drafts.compute(table, (key, after) -> before));
    undo.clear();
    bookkeeping.subList(bookkeepingBeforeStatement, bookkeeping.size()).clear();
  }

  /** The table as the running statement sees it, with the fields that it had then. */
  public TableState read(Table table) {
    return draft(table).state();
  }

  /** The table's committed past, with the fields that this transaction has given it. */
  public TablePast past(Table table) {
    Draft draft = drafts.get(table);
    return draft == null ? root.past(table) : new TablePast(root.log(table), draft.layout());
  }

  /**
   * Takes a lock until the transaction ends. The statement then reads as of the last commit, so
   * that it builds on the previous holder's work; it should therefore lock before it reads.
   *
   * @param resource a table, or any other object whose identity stands for something to change
   * @throws LockException if the lock cannot be had
   */
  public void lock(Object resource, LockWait wait) {
    checkOpen();
    if (!holds(resource)) {
      locks.put(resource, store.lock(resource, this, wait));
      root = store.latest();
    }
  }

  /**
   * A new table, locked. Its log starts at this transaction's commit, and until then it can be used
   * through this transaction only. To clone a table, pass one of its states.
   */
  public Table create(TableState state) {
    checkOpen();
    Table table = store.newTable();
    locks.put(table, store.lock(table, this, LockWait.NONE));
    put(table, Draft.ofNewTable(state.copy()));
    return table;
  }

  /** Whether {@link #insert} needs the table's lock. It does, except for a plain table. */
  public boolean insertNeedsLock(Table table) {
    return !(read(table) instanceof PlainState);
  }

  /** Inserts rows that have a column for each field. */
  public void insert(Table table, RowBatch rows) {
    if (insertNeedsLock(table)) {
      checkLocked(table);
    }
    apply(table, state -> state.edit(Edit.insert(rows)));
  }

  /** Edits a locked table, by handles from the state that {@link #read} gives. */
  public void edit(Table table, Edit edit) {
    write(table, state -> state.edit(edit));
  }

  /** Empties a locked table. */
  public void truncate(Table table) {
    write(table, TableState::truncate);
  }

  /** Replaces the state of a locked table with one derived from it, which has the same fields. */
  public void write(Table table, UnaryOperator<TableState> change) {
    checkLocked(table);
    apply(table, change);
  }

  /**
   * Adds a field to a locked table, and gives its number. Present and past rows hold {@code cell}
   * there, which does not count as a change.
   */
  public int addField(Table table, @Nullable Object cell) {
    alter(table, new Layout.Add(cell));
    return read(table).fieldCount() - 1;
  }

  /**
   * Makes a field of a locked table null, in the past too, so that past changes to it no longer
   * show.
   */
  public void retireField(Table table, int field) {
    alter(table, new Layout.Retire(field));
  }

  /**
   * Converts a field's cells in a locked table, which does not count as a change to its rows. Past
   * cells are converted when they are read, so the conversion must be pure and safe on any thread.
   */
  public void convertField(Table table, int field, UnaryOperator<Column> conversion) {
    alter(table, new Layout.Convert(field, conversion));
  }

  /** Whether the table has held no row, as far back as its log goes. */
  public boolean canRestart(Table table) {
    Draft draft = draft(table);
    return draft.state().size() == 0
        && !draft.hasWrites()
        && (draft.base() == null || root.log(table).isBlank());
  }

  /**
   * Makes a locked table that has {@linkplain #canRestart held no row} another kind of table, with
   * the same fields. It keeps its log, so its streams keep working. An insert that races with this
   * ends in a {@link RestartConflictException} for one of the two transactions.
   */
  public void restart(Table table, TableState empty) {
    checkState(canRestart(table), "The table has held rows");
    alter(table, new Layout.Restart(empty));
  }

  /**
   * Has an action run as part of the commit, before the next one and before the locks are freed.
   * The action must be quick and must not fail. It is dropped if its statement is undone.
   */
  public void onCommit(Consumer<Commit> action) {
    checkOpen();
    bookkeeping.add(action);
  }

  /** Whether a commit would publish anything or run any action. */
  public boolean hasWork() {
    return !drafts.isEmpty() || !bookkeeping.isEmpty();
  }

  /** Commits without an edit of the directory. See {@link Store#commit}. */
  public Commit commit() {
    return store.commit(this, UnaryOperator.identity());
  }

  /** Ends the transaction without a trace, unless it has ended already. */
  public void rollback() {
    if (!ended) {
      ended = true;
      store.end(this);
    }
  }

  /** The same as {@link #rollback}. */
  @Override
  public void close() {
    rollback();
  }

  /** The logs with this transaction's writes. Those to a table that is gone by now are lost. */
  PMap<Table, Log> appendTo(PMap<Table, Log> logs, Commit commit, Object owner) {
    for (Map.Entry<Table, Draft> written : drafts.entrySet()) {
      Draft draft = written.getValue();
      Log log = logs.get(written.getKey());
      if (draft.base() == null) {
        logs = logs.plus(written.getKey(), new Log(commit, draft.revision(), owner));
      } else if (log != null) {

        logs = logs.plus(written.getKey(), log.plus(draft, commit, owner));
      }
    }
    return logs;
  }

  void committed(Commit commit) {
    bookkeeping.forEach(action -> action.accept(commit));
  }

  boolean holds(Object resource) {
    return locks.containsKey(resource);
  }

  Collection<WriteLock> locks() {
    return locks.values();
  }

  /** The tables that it wrote or tried to write. */
  Collection<Table> touched() {
    return touched;
  }

  private void apply(Table table, UnaryOperator<TableState> change) {
    Draft draft = writableDraft(table);
    touched.add(table);
    TableState after = change.apply(draft.state());
    if (after != draft.state()) {
      put(table, draft.write(after));
    }
  }

  private void alter(Table table, Layout.Alteration alteration) {
    checkLocked(table);
    put(table, writableDraft(table).alter(alteration));
  }

  private Draft writableDraft(Table table) {
    Draft draft = draft(table);
    return drafts.containsKey(table)
        ? draft
        : draft.startingFrom(store.writable(table, root.log(table)));
  }

  /** The table's draft, brought up to the commit that the statement reads. */
  private Draft draft(Table table) {
    checkOpen();
    Draft draft = drafts.get(table);
    if (draft != null && draft.base() == null) {
      return draft;
    }
    Revision visible = root.log(table).latest();
    if (draft == null) {
      return Draft.on(visible);
    }
    Draft current = draft.rebase(visible);
    drafts.put(table, current);
    return current;
  }

  private void put(Table table, Draft draft) {
    Draft before = drafts.put(table, draft);
    if (!undo.containsKey(table)) {
      undo.put(table, before);
    }
    touched.add(table);
  }

  private void checkLocked(Table table) {
    checkState(holds(table), "The table must be locked first");
  }

  void checkOpen() {
    checkState(!ended, "The transaction has ended");
  }
}
