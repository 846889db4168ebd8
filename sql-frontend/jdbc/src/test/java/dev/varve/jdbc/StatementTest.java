package dev.varve.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.testing.JdbcRows;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StatementTest {
  private static final String ENDLESS =
      """
      SELECT SUM(a.n * b.n * c.n) FROM numbers a JOIN numbers b ON a.n <> b.n JOIN numbers c ON a.n + b.n + c.n < 0""";

  private Connection db;
  private Statement sql;

  @BeforeEach
  void open() throws SQLException {
    db = DriverManager.getConnection("jdbc:varve:mem:");
    sql = db.createStatement();
    sql.execute("CREATE TABLE t (id INT NOT NULL, name STRING)");
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  private List<String> ids() throws SQLException {
    return JdbcRows.query(db, "SELECT id FROM t ORDER BY id");
  }

  @Test
  void aScriptGivesOneResultForEachStatement() throws SQLException {
    assertThat(
            sql.execute(
                "INSERT INTO t VALUES (1, ';'), (2, 'b'); SELECT name FROM t WHERE id = 1; DELETE FROM t;"))
        .isFalse();
    assertThat(sql.getUpdateCount()).isEqualTo(2);
    assertThat(sql.getMoreResults()).isTrue();
    assertThat(JdbcRows.of(sql.getResultSet())).containsExactly(";");
    assertThat(sql.getMoreResults()).isFalse();
    assertThat(sql.getUpdateCount()).isEqualTo(2);
    assertThat(sql.getMoreResults()).isFalse();
    assertThat(sql.getUpdateCount()).isEqualTo(-1);
  }

  @Test
  void aScriptStopsAtItsFirstErrorAndPlacesIt() throws SQLException {
    assertThatThrownBy(
            () ->
                sql.execute("INSERT INTO t VALUES (1, 'a');\n  SELECT nope FROM t; DELETE FROM t"))
        .isInstanceOf(SQLSyntaxErrorException.class)
        .hasMessageStartingWith("UNKNOWN_COLUMN at line 2, column 10")
        .hasCauseInstanceOf(SqlError.class);
    assertThat(ids()).containsExactly("1");
  }

  @Test
  void anyStatementCanBeReadAsRowsButAQueryHasNoCount() throws SQLException {
    assertThat(
            JdbcRows.of(
                sql.executeQuery("INSERT INTO t VALUES (1, 'a')"), "number of rows inserted"))
        .containsExactly("1");
    assertThat(JdbcRows.query(db, "SET n = 4; SELECT $n")).containsExactly("4");
    assertThat(sql.executeUpdate("CREATE TABLE u (n INT)")).isZero();
    assertThatThrownBy(() -> sql.executeUpdate("SELECT 1"))
        .hasMessageContaining("Use executeQuery");
  }

  @Test
  void errorsHaveJdbcClassesAndStates() {
    SQLException error =
        catchThrowableOfType(SQLDataException.class, () -> sql.execute("SELECT 1 / 0"));
    assertThat(error.getSQLState()).isEqualTo("22012");
    assertThatThrownBy(() -> sql.execute("INSERT INTO t VALUES (NULL, 'a')"))
        .isInstanceOf(SQLIntegrityConstraintViolationException.class);
    assertThatThrownBy(() -> sql.execute("CREATE SHARE s"))
        .isInstanceOf(SQLFeatureNotSupportedException.class);
    assertThatThrownBy(() -> db.prepareStatement("SELEC 1"))
        .isInstanceOf(SQLSyntaxErrorException.class);
  }

  @Test
  void transactionsFollowAutoCommit() throws SQLException {
    db.setAutoCommit(false);
    sql.execute("INSERT INTO t VALUES (1, 'a')");
    db.commit();
    sql.execute("INSERT INTO t VALUES (2, 'b')");
    db.setAutoCommit(false);
    db.rollback();
    sql.execute("INSERT INTO t VALUES (3, 'c')");
    db.setAutoCommit(true);
    db.rollback();

    assertThat(ids()).containsExactly("1", "3");
  }

  @Test
  void parametersMustAllBeSet() throws SQLException {
    PreparedStatement query = db.prepareStatement("SELECT :2 || :1 || :2");
    query.setString(1, "a");

    assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(2);
    assertThatThrownBy(query::executeQuery).hasMessageContaining("Parameter 2 has no value");
    assertThatThrownBy(() -> query.setInt(3, 1)).hasMessageContaining("There is no parameter 3");
    query.setString(2, "'");
    assertThat(JdbcRows.of(query.executeQuery())).containsExactly("'a'");
  }

  @Test
  void aPreparedBatchIsAtomicEvenInsideATransaction() throws SQLException {
    db.setAutoCommit(false);
    PreparedStatement insert = db.prepareStatement("INSERT INTO t (id) VALUES (?)");
    addAll(insert, 1, 2);
    assertThat(insert.executeBatch()).containsExactly(1, 1);

    addAll(insert, 3, null);
    assertThat(
            catchThrowableOfType(BatchUpdateException.class, insert::executeBatch)
                .getUpdateCounts())
        .isEmpty();

    assertThat(insert.executeBatch()).isEmpty();
    assertThat(ids()).containsExactly("1", "2");
  }

  private static void addAll(PreparedStatement statement, Integer... values) throws SQLException {
    for (Integer value : values) {
      statement.setObject(1, value);
      statement.addBatch();
    }
  }

  @Test
  void aFailedBatchOfTextsUndoesTheWritesSinceItsLastDefinition() throws SQLException {
    sql.addBatch("INSERT INTO t VALUES (1, 'a')");
    sql.addBatch("CREATE TABLE u (n INT)");
    sql.addBatch("INSERT INTO t VALUES (2, 'b')");
    sql.addBatch("INSERT INTO t VALUES ('x', 'c')");

    BatchUpdateException error =
        catchThrowableOfType(BatchUpdateException.class, sql::executeBatch);

    assertThat(error.getMessage()).endsWith("(Statement 4 of 4 in the batch.)");
    assertThat(error.getUpdateCounts()).containsExactly(1, 0);
    assertThat(ids()).containsExactly("1");
  }

  @Test
  void aStreamInABatchShowsWhatTheStatementsBeforeItDid() throws SQLException {
    sql.execute("CREATE STREAM s ON TABLE t; CREATE TABLE seen (id INT)");
    sql.addBatch("INSERT INTO t VALUES (1, 'a')");
    sql.addBatch("INSERT INTO seen SELECT id FROM s");
    sql.addBatch("INSERT INTO seen SELECT id FROM s");
    sql.addBatch("INSERT INTO t VALUES (2, 'b')");
    sql.addBatch("INSERT INTO seen SELECT id / 0 FROM s");

    assertThat(
            catchThrowableOfType(BatchUpdateException.class, sql::executeBatch).getUpdateCounts())
        .containsExactly(1, 1, 0, 1);
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  void aStatementCanTimeOutOrBeCancelled() throws Exception {
    sql.execute(
        "CREATE TABLE numbers AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 1500))");
    sql.setQueryTimeout(1);
    assertThatThrownBy(() -> sql.execute(ENDLESS)).isInstanceOf(SQLTimeoutException.class);

    sql.setQueryTimeout(0);
    FutureTask<Boolean> running = new FutureTask<>(() -> sql.execute(ENDLESS));
    Thread thread = new Thread(running);
    thread.start();
    while (thread.isAlive()) {
      sql.cancel();
      thread.join(10);
    }
    assertThatThrownBy(running::get).hasMessageContaining("CANCELLED");
    assertThat(ids()).isEmpty();
  }

  @Test
  void cursorsScrollOnlyIfAskedAndStopAtMaxRows() throws SQLException {
    sql.execute("INSERT INTO t (id) VALUES (1), (2), (3)");
    ResultSet forward = sql.executeQuery("SELECT id FROM t");
    assertThatThrownBy(() -> forward.getInt(1)).hasMessageContaining("Call next() first");
    assertThatThrownBy(forward::last).hasMessageContaining("only moves forward");

    Statement scrolling =
        db.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    scrolling.setMaxRows(2);
    ResultSet rows = scrolling.executeQuery("SELECT id FROM t ORDER BY id");
    assertThat(rows.last()).isTrue();
    assertThat(rows.getInt("id")).isEqualTo(2);
    assertThat(rows.previous()).isTrue();
    assertThat(rows.isFirst()).isTrue();

    sql.execute("SELECT 1");
    assertThat(forward.isClosed()).isTrue();
  }

  @Test
  void quotedLiteralsReadBackTheSame() throws SQLException {
    String text = "a\\' OR '1";
    assertThat(JdbcRows.query(db, "SELECT " + sql.enquoteLiteral(text))).containsExactly(text);
  }

  @Test
  void ddlCountsNoRowsEvenIfItFillsATable() throws SQLException {
    assertThat(sql.executeUpdate("CREATE TABLE filled AS SELECT 1 AS n")).isZero();
    assertThat(sql.getUpdateCount()).isZero();
  }
}
