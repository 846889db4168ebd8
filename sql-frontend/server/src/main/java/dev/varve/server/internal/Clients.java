package dev.varve.server.internal;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import dev.varve.server.internal.wire.HttpError;
import dev.varve.server.internal.wire.Login;
import dev.varve.server.internal.wire.Reply;
import dev.varve.sql.internal.api.ClientSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * The clients that are logged in, by token. HTTP does not tell when one has died, so one that stays
 * silent for long is logged out, which releases its locks.
 */
final class Clients implements AutoCloseable {
  static final Duration MAX_SILENCE = Duration.ofHours(4);
  private static final int MAX_CLIENTS = 10_000;
  private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);

  private record Entry(Client client, Accounts.Account account, long lastHeard) {}

  private final Accounts accounts;
  private final Access access;
  private final Consumer<String> warnings;
  private final LongSupplier nanoTime;
  private final Map<String, Entry> byToken = new ConcurrentHashMap<>();
  private final Transfers transfers;
  private volatile long lastSweep;

  Clients(Accounts accounts, Access access, Consumer<String> warnings, LongSupplier nanoTime) {
    this.accounts = accounts;
    this.access = access;
    this.warnings = warnings;
    this.nanoTime = nanoTime;
    this.transfers = new Transfers(warnings);
    this.lastSweep = nanoTime.getAsLong();
  }

  Reply logIn(Login login) {
    if (!access.acceptsPassword(login.password())) {
      throw HttpError.wrongPassword();
    }
    logOutSilent();
    if (byToken.size() >= MAX_CLIENTS) {
      throw LIMIT_EXCEEDED.error("%d clients are logged in. Close some.", MAX_CLIENTS);
    }
    Accounts.Account account = accounts.enter(login.accountName());
    ClientSession session = account.database().connect(access.files());
    try {
      login.applyTo(session);
    } catch (RuntimeException refused) {
      accounts.leave(account);
      throw refused;
    }
    String token = UUID.randomUUID().toString();
    QueryRunner runner =
        new QueryRunner(session, login.readsArrow(), account.pastQueries(), transfers, warnings);
    byToken.put(
        token,
        new Entry(
            new Client(session, runner, account.pastQueries()), account, nanoTime.getAsLong()));
    return Login.accepted(session, token, MAX_SILENCE);
  }

  /** The client that holds a token. Asking counts as hearing from it. */
  Client get(String token) {
    logOutSilent();
    Entry entry =
        byToken.computeIfPresent(
            token, (key, old) -> new Entry(old.client(), old.account(), nanoTime.getAsLong()));
    if (entry == null) {
      throw HttpError.sessionExpired();
    }
    return entry.client();
  }

  /** A token lasts as long as its session, so a live one is renewed as it is. */
  Reply renew(String token) {
    if (!byToken.containsKey(token)) {
      throw HttpError.cannotRenew();
    }
    return Login.renewed(token, MAX_SILENCE);
  }

  void logOut(String token) {
    Entry entry = byToken.remove(token);
    if (entry != null) {
      entry.client().close();
      transfers.revoke(entry.client().session());
      accounts.leave(entry.account());
    }
  }

  Transfers transfers() {
    return transfers;
  }

  @Override
  public void close() {
    List.copyOf(byToken.keySet()).forEach(this::logOut);
  }

  private void logOutSilent() {
    long now = nanoTime.getAsLong();
    if (now - lastSweep < SWEEP_INTERVAL.toNanos()) {
      return;
    }
    lastSweep = now;
    byToken.forEach(
        (token, entry) -> {
          if (now - entry.lastHeard() > MAX_SILENCE.toNanos() && !entry.client().isBusy()) {
            logOut(token);
          }
        });
  }
}
