package dev.varve.jdbc.internal.statement;

import dev.varve.jdbc.internal.common.SessionConnection;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.result.JdbcResultSet;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Formats;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs text of one statement or several. Results are complete when a call returns, so reading them
 * holds no lock and cannot fail.
 */
public class JdbcStatement extends StatementDefaults {
  /** A result, with the session's settings at the time, which decide how its values print. */
  private record Answer(Result result, Formats formats) {}

  private final SessionConnection connection;
  private final List<StatementCall> batch = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  /** The current result, and after it those not yet reached. */
  private final Deque<Answer> answers = new ArrayDeque<>(2);

  private @Nullable JdbcResultSet resultSet;
  private volatile @Nullable Cancellation running;
  private volatile boolean closed;

  public JdbcStatement(SessionConnection connection, int resultSetType) {
    super(resultSetType);
    this.connection = connection;
  }

  final ClientSession session() throws SQLException {
    ClientSession session = connection.session();
    if (closed) {
      throw SqlExceptions.invalidState("The statement is closed.");
    }
    return session;
  }

  /** The calls for a text that the user passes to a method. */
  List<StatementCall> calls(String sql) throws SQLException {
    return StatementCall.ofScript(sql);
  }

  @Override
  public final boolean execute(String sql) throws SQLException {
    return run(calls(sql));
  }

  @Override
  public final ResultSet executeQuery(String sql) throws SQLException {
    return query(calls(sql));
  }

  @Override
  public final long executeLargeUpdate(String sql) throws SQLException {
    return update(calls(sql));
  }

  /** Runs the calls in order, up to the first failure, and says if the first result has rows. */
  final boolean run(List<StatementCall> calls) throws SQLException {
    ClientSession session = session();
    Cancellation cancellation = start();
    try {
      for (StatementCall call : calls) {
        Result result = call.run(session, cancellation);
        warnings.addAll(result.warnings());
        answers.add(new Answer(result, session.formats()));
      }
    } catch (SqlError e) {
      answers.clear();
      throw SqlExceptions.of(e);
    } finally {
      running = null;
    }
    return hasRows();
  }

  /** The rows of the last statement. Every statement has some: its counts, or its status. */
  final ResultSet query(List<StatementCall> calls) throws SQLException {
    run(calls);
    while (answers.size() > 1) {
      answers.removeFirst();
    }
    return open(answers.getFirst());
  }

  /** The sum of the update counts. */
  final long update(List<StatementCall> calls) throws SQLException {
    run(calls);
    if (answers.getLast().result().kind().returnsRows()) {
      throw SqlExceptions.invalidState("This statement gives rows. Use executeQuery or execute.");
    }
    long count = 0;
    for (Answer answer : answers) {
      count += UpdateCounts.of(answer.result());
    }
    return count;
  }

  private Cancellation start() {
    closeResultSet();
    answers.clear();
    warnings.clear();
    Cancellation cancellation = new Cancellation(Duration.ofSeconds(getQueryTimeout()));
    running = cancellation;
    return cancellation;
  }

  private boolean hasRows() {
    return !answers.isEmpty() && answers.getFirst().result().kind().returnsRows();
  }

  private ResultSet open(Answer answer) {
    if (resultSet == null) {
      resultSet = JdbcResultSet.of(this, answer.result(), getMaxRows(), answer.formats());
    }
    return resultSet;
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    session();
    return hasRows() ? open(answers.getFirst()) : resultSet;
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    session();
    return answers.isEmpty() || hasRows() ? -1 : UpdateCounts.of(answers.getFirst().result());
  }

  @Override
  public final boolean getMoreResults(int current) throws SQLException {
    session();
    if (current != KEEP_CURRENT_RESULT) {
      closeResultSet();
    }
    resultSet = null;
    answers.pollFirst();
    return hasRows();
  }

  @Override
  public final void addBatch(String sql) throws SQLException {
    addToBatch(calls(sql));
  }

  final void addToBatch(List<StatementCall> calls) throws SQLException {
    session();
    if (calls.size() > 1) {
      throw SqlExceptions.invalidState("Add statements to a batch one at a time.");
    }
    batch.addAll(calls);
  }

  @Override
  public final void clearBatch() {
    batch.clear();
  }

  @Override
  public final long[] executeLargeBatch() throws SQLException {
    ClientSession session = session();
    try {
      return runBatch(session, batch, start(), warnings);
    } finally {
      running = null;
      batch.clear();
    }
  }

  long[] runBatch(
      ClientSession session,
      List<StatementCall> calls,
      Cancellation cancellation,
      List<String> warned)
      throws SQLException {
    return StatementBatch.run(session, calls, cancellation, warned);
  }

  @Override
  public final void cancel() {
    Cancellation cancellation = running;
    if (cancellation != null) {
      cancellation.cancel();
    }
  }

  @Override
  public final @Nullable SQLWarning getWarnings() {
    SQLWarning chain = null;
    for (int i = warnings.size() - 1; i >= 0; i--) {
      SQLWarning warning = new SQLWarning(warnings.get(i), "01000");
      warning.setNextWarning(chain);
      chain = warning;
    }
    return chain;
  }

  @Override
  public final void clearWarnings() {
    warnings.clear();
  }

  @Override
  public final Connection getConnection() {
    return connection;
  }

  @Override
  public final boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  public final void close() {
    closed = true;
    cancel();
    closeResultSet();
    answers.clear();
  }

  private void closeResultSet() {
    if (resultSet != null) {
      resultSet.release();
      resultSet = null;
    }
  }
}
