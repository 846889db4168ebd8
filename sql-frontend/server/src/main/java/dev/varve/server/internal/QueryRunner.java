package dev.varve.server.internal;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNullElseGet;

import dev.varve.server.internal.wire.Bindings;
import dev.varve.server.internal.wire.Query;
import dev.varve.server.internal.wire.Reply;
import dev.varve.server.internal.wire.Results;
import dev.varve.server.internal.wire.WireError;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Description;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.FileTransfer;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Carries out the query requests of one session, one at a time. */
final class QueryRunner {
  private static final Pattern TRANSFER_WORD = Pattern.compile("(?i)PUT|GET");

  private final ClientSession session;
  private final boolean readsArrow;
  private final PastQueries pastQueries;
  private final Transfers transfers;
  private final Consumer<String> warnings;
  private final Home home;

  QueryRunner(
      ClientSession session,
      boolean readsArrow,
      PastQueries pastQueries,
      Transfers transfers,
      Consumer<String> warnings) {
    this.session = session;
    this.readsArrow = readsArrow;
    this.pastQueries = pastQueries;
    this.transfers = transfers;
    this.warnings = warnings;
    this.home = new Home(session);
  }

  /** An asynchronous query has ended too when this returns; only its reply is held back. */
  Reply run(Query query, Cancellation cancellation) {
    String earlierId = session.lastQueryId();
    Reply reply;
    try {
      reply = with(query.settings(), () -> dispatch(query, cancellation));
    } catch (SqlError e) {
      String lastId = session.lastQueryId();
      String id = Objects.equals(lastId, earlierId) ? null : lastId;
      reply = WireError.of(e, query.sql()).reply(requireNonNullElseGet(id, QueryRunner::newId));
    }
    if (!query.async()) {
      pastQueries.noteSent(reply);
      return reply;
    }
    pastQueries.holdBack(reply);
    return Results.submitted(reply.queryId());
  }

  private Reply dispatch(Query query, Cancellation cancellation) {
    List<SqlText> parts = SqlText.split(query.sql());
    int expected = Query.statementCount(session.givenParameters());
    if (!parts.isEmpty() && expected != 0 && expected != parts.size()) {
      return WireError.statementCount(parts.size(), expected).reply(newId());
    }
    if (!query.describeOnly() && parts.stream().anyMatch(QueryRunner::isTransfer)) {
      return transfer(parts, query);
    }
    // A driver that allows several statements reads even a lone one as a list.
    boolean asList =
        parts.size() == 1 ? expected != 1 && !query.isDescribeOrBatch() : !parts.isEmpty();
    return asList ? runAll(parts, query, cancellation) : runOne(query, cancellation);
  }

  /** The first word spares other statements from being parsed twice. */
  private static boolean isTransfer(SqlText statement) {
    return TRANSFER_WORD.matcher(statement.text()).lookingAt()
        && statement.is(SqlText::transfersFiles);
  }

  private Reply transfer(List<SqlText> parts, Query query) {
    if (parts.size() > 1 || query.async() || query.bindings().isBatch()) {
      throw NOT_SUPPORTED.error(
          "A driver runs PUT or GET only by itself: not with other statements, in a batch or"
              + " asynchronously.");
    }
    home.prepareFor(parts.get(0));
    FileTransfer transfer = session.transfer(query.sql(), query.bindings().values());
    return transfers.start(session, transfer, query.host());
  }

  private Reply runOne(Query query, Cancellation cancellation) {
    String sql = query.sql();
    Bindings bindings = query.bindings();
    home.prepareFor(SqlText.of(sql));
    Results results = results(query);
    if (query.describeOnly()) {
      int count = SqlText.of(sql).parameterCount();
      Description description = session.describe(sql, bindings.padded(count));
      // Of a batch sent as one request, the JDBC driver gets only the sum of the counts and shares
      // it out evenly. That is right only if every run inserts as many rows.
      return results.described(newId(), description, count, SqlText.of(sql).insertsValues());
    }
    if (bindings.isBatch()) {
      if (bindings.rows().size() > 1 && SqlText.of(sql).overwrites()) {
        // To Snowflake a batch is one statement. Here each run would erase the one before.
        throw NOT_SUPPORTED.error(
            "INSERT OVERWRITE is not supported as a batch."
                + " In one transaction, DELETE the rows and then INSERT the batch.");
      }
      List<Result> runs = session.executeBatch(sql, bindings.rows(), cancellation);
      runs.forEach(this::warnOf);
      return results.ofBatch(runs);
    }
    return results.of(execute(sql, bindings.values(), cancellation));
  }

  /** Runs statements up to the first that fails. */
  private Reply runAll(List<SqlText> parts, Query query, Cancellation cancellation) {
    if (query.isDescribeOrBatch()) {
      throw NOT_SUPPORTED.error("Only a single statement can be described or run as a batch.");
    }
    if (parts.size() > PastQueries.MAX_QUERIES) {
      throw LIMIT_EXCEEDED.error("A request holds at most %d statements.", PastQueries.MAX_QUERIES);
    }
    Iterator<List<Value>> shares = query.bindings().sharedAmong(parts).iterator();
    Results results = results(query);
    List<Result> done = new ArrayList<>();
    for (SqlText part : parts) {
      try {
        home.prepareFor(part);
        Result result = execute(part.text(), shares.next(), cancellation);
        pastQueries.holdBack(results.of(result));
        done.add(result);
      } catch (SqlError e) {
        throw e.within(part.start());
      }
    }
    return results.ofSeveral(summary(), done);
  }

  /**
   * The result of a request of several statements. A driver that ran them asynchronously reads it
   * with RESULT_SCAN, so it is a real query's. It has a session of its own, to leave the client's
   * LAST_QUERY_ID alone.
   */
  private Result summary() {
    try (ClientSession other = session.database().connect(FileAccess.NONE)) {
      return other.execute(
          "SELECT 'Multiple statements executed successfully.' AS \"multiple statement execution\"");
    }
  }

  private Results results(Query query) {
    return new Results(session, query.maxRows(), readsArrow);
  }

  private Result execute(String sql, List<Value> values, Cancellation cancellation) {
    Result result = session.execute(sql, values, cancellation);
    warnOf(result);
    return result;
  }

  private void warnOf(Result result) {
    result.warnings().forEach(text -> warnings.accept("query " + result.queryId() + ": " + text));
  }

  /** Applies parameters for the length of one request. */
  private Reply with(Map<String, @Nullable String> settings, Supplier<Reply> action) {
    if (settings.isEmpty()) {
      return action.get();
    }
    Map<String, @Nullable String> before = new HashMap<>();
    settings.keySet().forEach(name -> before.put(name, session.givenParameters().get(name)));
    session.set(settings);
    try {
      return action.get();
    } finally {
      session.set(before);
    }
  }

  /** The id of a request that ran no statement. */
  private static String newId() {
    return UUID.randomUUID().toString();
  }
}
