package dev.varve.sql.internal.api;

import static java.util.stream.Collectors.joining;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Description;
import dev.varve.sql.internal.api.value.FileTransfer;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.stage.RemoteFiles;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One client's session, with its own transaction, variables, parameters and temporary objects.
 * Calls from several threads take turns. Every failure is a {@link SqlError}.
 */
public final class ClientSession implements AutoCloseable {
  private final Database database;
  private final Session session;

  /** Whom a session belongs to and where it is, as a login or USE has chosen. */
  public record Context(
      String user,
      String role,
      @Nullable String warehouse,
      String database,
      @Nullable String schema) {}

  ClientSession(Database database, Session session) {
    this.database = database;
    this.session = session;
  }

  public Database database() {
    return database;
  }

  /**
   * This session in a {@linkplain Database#fork fork} of its database, with the same temporary
   * objects, variables and parameters. It fails inside a transaction. The fork need not be closed.
   */
  public ClientSession fork() {
    Session fork = session.fork();
    return new ClientSession(new Database(fork.instance()), fork);
  }

  public long id() {
    return session.id();
  }

  public Result execute(String sql) {
    return session.execute(sql);
  }

  public Result execute(String sql, List<Value> parameters) {
    return session.execute(sql, parameters);
  }

  /** Runs one statement. If it fails, the error has a position in the text. */
  public Result execute(String sql, List<Value> parameters, Cancellation cancellation) {
    return session.execute(sql, parameters, cancellation);
  }

  /**
   * Creates or replaces a table that keeps no past, and fills it with rows that are already in
   * columns. The names are exact.
   */
  public void load(String table, List<Field> fields, RowBatch rows) {
    String columns =
        fields.stream()
            .map(field -> quoted(field.name()) + " " + field.type())
            .collect(joining(", "));
    QualifiedName name = QualifiedName.of(table);
    session.execute(
        "CREATE OR REPLACE TABLE %s (%s) DATA_RETENTION_TIME_IN_DAYS = 0"
            .formatted(quoted(table), columns));
    session.transact(
        StatementKind.INSERT,
        context -> {
          TableWriter writer = context.inserter(new ObjectName.Written(name, Position.START));
          writer.insert(rows);
          return writer;
        });
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Runs a statement that writes rows once for each list of parameters, all or nothing. */
  public List<Result> executeBatch(String sql, List<List<Value>> batch, Cancellation cancellation) {
    return session.executeBatch(sql, batch, cancellation);
  }

  /**
   * Finds what a statement would give, without running it.
   *
   * @param parameters for their types; {@link Value#NULL} stands for one that is not yet known
   */
  public Description describe(String sql, List<Value> parameters) {
    return session.describe(sql, parameters);
  }

  /** Starts a statement that {@link SqlText#transfersFiles}, for a client on another machine. */
  public FileTransfer transfer(String sql, List<Value> parameters) {
    return RemoteFiles.start(Parser.parse(sql), parameters, session);
  }

  /** The id of the last statement that ended, even if it failed. */
  public @Nullable String lastQueryId() {
    return session.lastQueryId(-1);
  }

  /** Stops the statement that is running, if one is. Any thread may call it. */
  public void cancel() {
    session.cancel();
  }

  public boolean autocommit() {
    return session.settings().autocommit();
  }

  public boolean inTransaction() {
    return session.inTransaction();
  }

  /** Opens a transaction for statements that the client expects to commit by themselves. */
  public void beginBatch() {
    session.beginBatch();
  }

  public void commit() {
    session.commit();
  }

  public void rollback() {
    session.rollback();
  }

  /** The zone and formats by which values print now. Later changes do not affect the result. */
  public Formats formats() {
    return session.settings();
  }

  /** Every parameter that has a default, by its upper-case name. */
  public static Map<String, String> defaultParameters() {
    return Settings.defaults();
  }

  /** The parameters that have been set, by their upper-case names. */
  public Map<String, String> givenParameters() {
    return session.settings().given();
  }

  /** Sets all the parameters or none, as ALTER SESSION does. A null value unsets one. */
  public void set(Map<String, @Nullable String> parameters) {
    session.set(parameters);
  }

  public Context context() {
    return new Context(
        session.user(), session.role(), session.warehouse(), session.database(), session.schema());
  }

  /** Takes a login's names, which need not exist yet. */
  public void logIn(Context context) {
    session.setUser(context.user());
    session.useRole(context.role());
    if (context.warehouse() != null) {
      session.useWarehouse(context.warehouse());
    }
    session.moveTo(context.database(), context.schema());
  }

  /** Like USE DATABASE, by the exact name. */
  public void useDatabase(String name) {
    session.useDatabase(name);
  }

  /** Like USE SCHEMA, by the exact name of one in the current database. */
  public void useSchema(String name) {
    session.useSchema(new SchemaName(session.database(), name));
  }

  /** The committed objects that this session sees. */
  public CatalogView catalog() {
    return new CatalogView(session.instance().catalog(), session.id());
  }

  /** Gives an action that puts the variables, parameters and query ids back as they are now. */
  public Runnable restorer() {
    return session.restorer();
  }

  public boolean isClosed() {
    return session.isClosed();
  }

  /** Cancels what is running, rolls back, and drops the session's temporary objects. */
  @Override
  public void close() {
    session.close();
  }
}
