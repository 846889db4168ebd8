package dev.varve.server.internal;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.varve.sql.internal.api.Database;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Which database a login reaches: one that all share, or one for each account name. */
public final class Accounts {
  /** A database as it is served. Query ids are unique only within one. */
  record Account(String name, Database database, PastQueries pastQueries) {}

  private final Database origin;
  private final boolean separate;
  private final Map<String, Account> byName = new HashMap<>();
  private final Multiset<String> logins = HashMultiset.create();

  private Accounts(Database origin, boolean separate) {
    this.origin = origin;
    this.separate = separate;
  }

  public static Accounts sharing(Database database) {
    return new Accounts(database, false);
  }

  /** Each account starts as a fork of the template, and ends when its last client logs out. */
  public static Accounts forking(Database template) {
    return new Accounts(template, true);
  }

  synchronized Account enter(String accountName) {
    Account account =
        byName.computeIfAbsent(
            separate ? accountName.toUpperCase(Locale.ROOT) : "",
            name -> new Account(name, separate ? origin.fork() : origin, new PastQueries()));
    logins.add(account.name());
    return account;
  }

  synchronized void leave(Account account) {
    logins.remove(account.name());
    if (separate && !logins.contains(account.name())) {
      byName.remove(account.name());
    }
  }
}
