package dev.varve.sql.internal.statement.show;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.shared.OpenTransaction;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.List;

/**
 * SHOW TRANSACTIONS and SHOW LOCKS: those of the session's user, or with IN ACCOUNT of everyone.
 */
final class TransactionListings {
  private record ListedLock(OpenTransaction transaction, OpenTransaction.LockRequest request) {}

  private TransactionListings() {}

  static Output transactions(Inspection.Show show, StatementContext context) {
    return new ListingColumns<OpenTransaction>()
        .number("id", OpenTransaction::id)
        .text("user", one -> one.owner().user())
        .number("session", one -> one.owner().sessionId())
        .text("name", OpenTransaction::name)
        .time("started_on", OpenTransaction::started)
        .text("state", one -> "running")
        .number("scope", one -> 0)
        .of(selected(show, context));
  }

  static Output locks(Inspection.Show show, StatementContext context) {
    List<ListedLock> locks =
        selected(show, context).stream()
            .flatMap(one -> one.locks().stream().map(request -> new ListedLock(one, request)))
            .toList();
    return new ListingColumns<ListedLock>()
        .text("resource", lock -> lock.request().object().name().toString())
        .text(
            "type",
            lock -> lock.request().object().kind() == ObjectKind.STREAM ? "STREAM" : "PARTITIONS")
        .number("transaction", lock -> lock.transaction().id())
        .time("transaction_started_on", lock -> lock.transaction().started())
        .text("status", lock -> lock.request().acquired() == null ? "WAITING" : "HOLDING")
        .time("acquired_on", lock -> lock.request().acquired())
        .text("query_id", lock -> lock.request().queryId())
        .number("session", lock -> lock.transaction().owner().sessionId())
        .of(locks);
  }

  private static List<OpenTransaction> selected(Inspection.Show show, StatementContext context) {
    Inspection.Scope scope = show.scope();
    boolean filtered = show.like() != null || show.startsWith() != null || show.limit() != null;
    if (filtered || (scope != null && !"ACCOUNT".equals(scope.kind()))) {
      throw INVALID_QUERY
          .error("SHOW %s takes no clause but IN ACCOUNT.", show.what())
          .at(show.position());
    }
    return context.openTransactions().stream()
        .filter(one -> scope != null || one.owner().user().equals(context.session().user()))
        .toList();
  }
}
