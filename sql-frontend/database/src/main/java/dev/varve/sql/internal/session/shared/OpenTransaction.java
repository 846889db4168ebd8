package dev.varve.sql.internal.session.shared;

import static java.util.Objects.requireNonNullElse;

import dev.varve.sql.internal.catalog.SchemaObject;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What other sessions can see of a transaction: whose it is, and the locks it holds or wants. */
public final class OpenTransaction {
  private final long id;
  private final Owner owner;
  private final Instant started;
  private final Runnable abort;
  private final Map<Long, LockRequest> locks = new LinkedHashMap<>();

  /** The session that runs a transaction, and the name that BEGIN gave it, if any. */
  public record Owner(long sessionId, String user, @Nullable String transactionName) {}

  /**
   * One lock, on a table or a stream.
   *
   * @param acquired null while the transaction is waiting
   */
  public record LockRequest(SchemaObject<?> object, String queryId, @Nullable Instant acquired) {}

  OpenTransaction(long id, Owner owner, Instant started, Runnable abort) {
    this.id = id;
    this.owner = owner;
    this.started = started;
    this.abort = abort;
  }

  public long id() {
    return id;
  }

  public Owner owner() {
    return owner;
  }

  public Instant started() {
    return started;
  }

  /** The name that BEGIN gave it, or else one in the form of a UUID. */
  public String name() {
    return requireNonNullElse(owner.transactionName(), new UUID(0, id).toString());
  }

  public synchronized List<LockRequest> locks() {
    return List.copyOf(locks.values());
  }

  public synchronized boolean holds(SchemaObject<?> object) {
    LockRequest request = locks.get(object.id());
    return request != null && request.acquired() != null;
  }

  /** Records that a lock is awaited or held. */
  public synchronized void note(LockRequest request) {
    locks.put(request.object().id(), request);
  }

  /** Records that the wait for a lock has failed. */
  public synchronized void giveUp(SchemaObject<?> object) {
    locks.remove(object.id());
  }

  void abort() {
    abort.run();
  }
}
