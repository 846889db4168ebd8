package dev.varve.jdbc.internal.statement;

import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import java.sql.BatchUpdateException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Runs a batch. Outside a transaction, neighbouring statements that write rows commit together or
 * not at all, so a batch of only those is atomic. Other statements, such as DDL or one that reads a
 * stream, commit by themselves and so run alone.
 */
final class StatementBatch {
  private final ClientSession session;
  private final long[] counts;
  private final List<String> warnings;

  /** How many statements have run, and how many of those a failure would not undo. */
  private int done;

  private int kept;
  private boolean ownsTransaction;

  private StatementBatch(ClientSession session, int size, List<String> warnings) {
    this.session = session;
    this.counts = new long[size];
    this.warnings = warnings;
  }

  /** The update counts. After a failure, the exception has those of the statements that stand. */
  static long[] run(
      ClientSession session,
      List<StatementCall> calls,
      Cancellation cancellation,
      List<String> warnings)
      throws BatchUpdateException {
    StatementBatch batch = new StatementBatch(session, calls.size(), warnings);
    try {
      calls.forEach(call -> batch.run(call, cancellation));
      batch.commit();
      return batch.counts;
    } catch (SqlError e) {
      throw batch.failure(e);
    } finally {
      if (batch.ownsTransaction && !session.isClosed()) {
        session.rollback();
      }
    }
  }

  /** Runs one text with each call's parameters as a single statement, so it is always atomic. */
  static long[] runPrepared(
      ClientSession session,
      List<StatementCall> calls,
      Cancellation cancellation,
      List<String> warnings)
      throws BatchUpdateException {
    try {
      if (calls.isEmpty() || !SqlText.of(calls.get(0).sql()).writesRows()) {
        return run(session, calls, cancellation, warnings);
      }
      List<Result> results =
          session.executeBatch(
              calls.get(0).sql(),
              calls.stream().map(StatementCall::parameters).toList(),
              cancellation);
      results.forEach(result -> warnings.addAll(result.warnings()));
      return results.stream().mapToLong(UpdateCounts::of).toArray();
    } catch (SqlError e) {
      throw new BatchUpdateException(e.getMessage(), e.code().sqlState(), 0, new long[0], e);
    }
  }

  private void run(StatementCall call, Cancellation cancellation) {
    SqlText statement = SqlText.of(call.sql());
    if (statement.isQuery()) {
      throw ErrorCode.INVALID_STATE.error("A query cannot be part of a batch.");
    }
    if (!statement.writesRows()) {
      commit();
    } else if (session.autocommit() && !session.inTransaction()) {
      session.beginBatch();
      ownsTransaction = true;
    }
    Result result;
    try {
      result = call.run(session, cancellation);
    } finally {
      if (ownsTransaction && !session.inTransaction()) {
        ownsTransaction = false;
        kept = done;
      }
    }
    warnings.addAll(result.warnings());
    counts[done++] = UpdateCounts.of(result);
    kept = ownsTransaction ? kept : done;
  }

  private void commit() {
    if (ownsTransaction) {
      session.commit();
      ownsTransaction = false;
      kept = done;
    }
  }

  private BatchUpdateException failure(SqlError error) {
    String message =
        String.format(
            Locale.ROOT,
            "%s (Statement %d of %d in the batch.)",
            error.getMessage(),
            Math.min(done + 1, counts.length),
            counts.length);
    return new BatchUpdateException(
        message, error.code().sqlState(), 0, Arrays.copyOf(counts, kept), error);
  }
}
