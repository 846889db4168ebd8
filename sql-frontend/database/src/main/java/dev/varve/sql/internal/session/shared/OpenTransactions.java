package dev.varve.sql.internal.session.shared;

import dev.varve.sql.internal.catalog.SchemaObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** The transactions that BEGIN has opened or that have asked for a lock, and have not ended. */
public final class OpenTransactions {
  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, OpenTransaction> byId = new ConcurrentSkipListMap<>();

  /**
   * Lists a transaction under a new id.
   *
   * @param abort rolls it back, from any thread
   */
  public OpenTransaction add(OpenTransaction.Owner owner, Instant started, Runnable abort) {
    OpenTransaction added = new OpenTransaction(lastId.incrementAndGet(), owner, started, abort);
    byId.put(added.id(), added);
    return added;
  }

  public void remove(OpenTransaction transaction) {
    byId.remove(transaction.id());
  }

  /** Oldest first. */
  public List<OpenTransaction> all() {
    return List.copyOf(byId.values());
  }

  public Optional<OpenTransaction> holderOf(SchemaObject<?> object) {
    return byId.values().stream().filter(one -> one.holds(object)).findFirst();
  }

  /** Rolls a transaction back, and tells whether it was open. */
  public boolean abort(long id) {
    OpenTransaction transaction = byId.get(id);
    if (transaction != null) {
      transaction.abort();
    }
    return transaction != null;
  }
}
