package dev.varve.server.internal;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNullElseGet;

import dev.varve.server.internal.wire.Failure;
import dev.varve.server.internal.wire.Query;
import dev.varve.server.internal.wire.Reply;
import dev.varve.server.internal.wire.Results;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.parser.Script;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.result.Result;
import dev.varve.sql.internal.session.shared.Cancellation;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out the query requests of one session, one at a time. */
final class QueryRunner {
  private final Session session;
  private final PastQueries pastQueries;
  private final Home home;

  QueryRunner(Session session, PastQueries pastQueries) {
    this.session = session;
    this.pastQueries = pastQueries;
    this.home = new Home(session);
  }

  /** An asynchronous query has ended too when this returns; only its reply is held back. */
  Reply run(Query query, Cancellation cancellation) {
    String earlierId = session.lastQueryId(-1);
    Reply reply;
    try {
      reply = with(query.settings(), () -> dispatch(query, cancellation));
    } catch (SqlError e) {
      String lastId = session.lastQueryId(-1);
      String id = Objects.equals(lastId, earlierId) ? null : lastId;
      reply = Failure.of(e, query.sql()).reply(requireNonNullElseGet(id, QueryRunner::newId));
    }
    if (!query.async()) {
      pastQueries.noteEnd(reply);
      return reply;
    }
    pastQueries.holdBack(reply);
    return Results.submitted(reply.queryId());
  }

  private Reply dispatch(Query query, Cancellation cancellation) {
    List<Script.Part> parts = Script.split(query.sql());
    int expected = Query.statementCount(session.settings());
    if (!parts.isEmpty() && expected != 0 && expected != parts.size()) {
      return Failure.statementCount(parts.size(), expected).reply(newId());
    }
    if (parts.size() > 1 || (parts.size() == 1 && expected != 1 && !query.isDescribeOrBatch())) {
      return runAll(parts, query, cancellation);
    }
    home.prepareFor(query.sql());
    Results results = new Results(session, query.maxRows());
    if (query.describeOnly()) {
      int count = Parser.parameterCount(query.sql());
      return results.described(
          newId(), session.describe(query.sql(), query.bindings().padded(count)), count);
    }
    return query.bindings().isBatch()
        ? results.ofBatch(session.executeBatch(query.sql(), query.bindings().rows(), cancellation))
        : results.of(session.execute(query.sql(), query.bindings().values(), cancellation));
  }

  /** Runs statements up to the first that fails. Each takes its share of the bindings in turn. */
  private Reply runAll(List<Script.Part> parts, Query query, Cancellation cancellation) {
    if (query.isDescribeOrBatch()) {
      throw NOT_SUPPORTED.error("Only a single statement can be described or run as a batch.");
    }
    if (parts.size() > PastQueries.MAX_QUERIES) {
      throw LIMIT_EXCEEDED.error("A request holds at most %d statements.", PastQueries.MAX_QUERIES);
    }
    Results results = new Results(session, query.maxRows());
    List<Result> done = new ArrayList<>();
    List<Value> values = query.bindings().values();
    for (Script.Part part : parts) {
      try {
        home.prepareFor(part.text());
        int count = Math.min(Parser.parameterCount(part.text()), values.size());
        Result result = session.execute(part.text(), values.subList(0, count), cancellation);
        values = values.subList(count, values.size());
        pastQueries.holdBack(results.of(result));
        done.add(result);
      } catch (SqlError e) {
        throw e.within(part.start());
      }
    }
    return results.ofSeveral(newId(), done);
  }

  /** Applies parameters for the length of one request. */
  private Reply with(Map<String, @Nullable String> settings, Supplier<Reply> action) {
    if (settings.isEmpty()) {
      return action.get();
    }
    Map<String, @Nullable String> before = new HashMap<>();
    settings.keySet().forEach(name -> before.put(name, session.settings().given().get(name)));
    session.set(settings);
    try {
      return action.get();
    } finally {
      session.set(before);
    }
  }

  /** The id of a request that ran no statement, or several. */
  private static String newId() {
    return UUID.randomUUID().toString();
  }
}
