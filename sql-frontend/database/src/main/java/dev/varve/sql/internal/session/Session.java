package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;
import static dev.varve.sql.internal.error.ErrorCode.CONNECTION_CLOSED;

import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Description;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.TaskContext;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.client.SessionContext;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.client.Variables;
import dev.varve.sql.internal.session.shared.QueryLog;
import dev.varve.sql.internal.session.shared.SeededRandom;
import dev.varve.sql.internal.session.shared.SharedState;
import dev.varve.sql.internal.session.transaction.Transactions;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One client of an instance, with its own transaction, variables, settings and temporary objects.
 * Calls from several threads take turns. Every failure is a {@link SqlError}.
 */
public final class Session implements SessionContext, SessionControl, AutoCloseable {
  private final Instance instance;
  private final SharedState shared;
  private final long id;
  private final FileAccess files;

  /** The time that a background session sees; null for a client's session. */
  private final @Nullable Instant fixedTime;

  private final Transactions transactions;
  private final Dispatcher dispatcher;
  private final Variables variables = new Variables();
  private volatile Settings settings = Settings.DEFAULT;
  private volatile String database;
  private volatile @Nullable String schema;
  private volatile String user = "VARVE";
  private volatile String role = "SYSADMIN";
  private volatile @Nullable String warehouse;
  private @Nullable SeededRandom random;
  private @Nullable TaskContext task;
  private volatile boolean closed;
  private volatile boolean readsOnlyTables = true;
  private volatile Runnable cancelCheck = () -> {};

  Session(
      Instance instance, long id, SchemaName home, FileAccess files, @Nullable Instant fixedTime) {
    this.instance = instance;
    this.shared = instance.shared();
    this.id = id;
    this.database = home.database();
    this.schema = home.schema();
    this.files = files;
    this.fixedTime = fixedTime;
    this.transactions = new Transactions(this, shared);
    QueryLog queries = fixedTime == null ? shared.clientQueries() : shared.workerQueries();
    this.dispatcher = new Dispatcher(this, transactions, queries);
  }

  public Result execute(String sql) {
    return execute(sql, List.of());
  }

  public Result execute(String sql, List<Value> parameters) {
    return execute(sql, parameters, new Cancellation());
  }

  /**
   * Runs one statement. If it fails, the error has a position, and nothing has changed but for the
   * finished steps of a {@link Routine}.
   */
  public synchronized Result execute(
      String sql, List<Value> parameters, Cancellation cancellation) {
    return ErrorTranslator.guardText(sql, () -> dispatcher.execute(sql, parameters, cancellation));
  }

  /**
   * Runs stored statements in a background session, on one thread only. An error may lack a
   * position.
   */
  public Steps steps() {
    return dispatcher.steps(new Cancellation());
  }

  /**
   * Runs one statement that writes rows once for each list of parameters, all or nothing.
   *
   * @return what each run gave, all under one query id
   */
  public synchronized List<Result> executeBatch(
      String sql, List<List<Value>> batch, Cancellation cancellation) {
    return ErrorTranslator.guardText(
        sql, () -> dispatcher.executeBatch(Parser.parse(sql), batch, cancellation));
  }

  @Override
  public synchronized <T> T transact(StatementKind kind, Function<StatementContext, T> body) {
    return ErrorTranslator.guard(() -> dispatcher.transact(kind, new Cancellation(), body));
  }

  /**
   * Finds what a statement would give, without running it.
   *
   * @param parameters for their types; {@link Value#NULL} stands for one that is not yet known
   */
  public synchronized Description describe(String sql, List<Value> parameters) {
    return ErrorTranslator.guardText(sql, () -> dispatcher.describe(Parser.parse(sql), parameters));
  }

  @Override
  public boolean inTransaction() {
    return transactions.isOpen();
  }

  @Override
  public @Nullable Long transactionId() {
    return transactions.currentId();
  }

  /** Opens a transaction, unless one is open. */
  public void begin() {
    begin(null);
  }

  @Override
  public synchronized void begin(@Nullable String name) {
    checkOpen();
    transactions.begin(name);
  }

  /** Like {@link #begin}, for statements that the client expects to commit by themselves. */
  public synchronized void beginBatch() {
    checkOpen();
    transactions.beginBatch();
  }

  @Override
  public synchronized void commit() {
    checkOpen();
    ErrorTranslator.guard(
        () -> {
          catchUp();
          transactions.commit();
          return this;
        });
  }

  @Override
  public synchronized void rollback() {
    checkOpen();
    transactions.rollback();
  }

  /**
   * Gives an action that restores the session state which a rollback leaves alone: the variables,
   * the parameters, what USE chose, and the query ids.
   */
  public Runnable restorer() {
    Runnable restoreVariables = variables.restorer();
    Settings savedSettings = settings;
    String savedDatabase = database;
    String savedSchema = schema;
    String savedRole = role;
    String savedWarehouse = warehouse;
    long statements = dispatcher.queryIds().count();
    return () -> {
      restoreVariables.run();
      settings = savedSettings;
      moveTo(savedDatabase, savedSchema);
      role = savedRole;
      warehouse = savedWarehouse;
      dispatcher.queryIds().truncate(statements);
    };
  }

  /**
   * This session in a {@linkplain Instance#fork fork} of its instance. The copy has the same
   * temporary objects, variables, parameters and query ids. It need not be closed.
   */
  public synchronized Session fork() {
    checkOpen();
    if (inTransaction()) {
      throw ACTIVE_TRANSACTION.error(
          "A database cannot be forked inside a transaction. Run COMMIT or ROLLBACK first.");
    }
    Session fork = new Session(instance.fork(id), id, Instance.DEFAULT_SCHEMA, files, fixedTime);
    fork.moveTo(database, schema);
    fork.settings = settings;
    fork.user = user;
    fork.role = role;
    fork.warehouse = warehouse;
    fork.random = random == null ? null : random.copy();
    fork.variables.copyFrom(variables);
    fork.dispatcher.queryIds().copyFrom(dispatcher.queryIds());
    return fork;
  }

  /** Tells the open transaction, if there is one, that a {@link Routine} inside it has failed. */
  public synchronized void noteFailure() {
    transactions.noteFailure();
  }

  @Override
  public Settings settings() {
    return settings;
  }

  /** Sets a parameter, named in any letter case, as ALTER SESSION does. Null unsets it. */
  public void set(String parameter, @Nullable String value) {
    set(Collections.singletonMap(parameter.toUpperCase(Locale.ROOT), value));
  }

  @Override
  public synchronized void set(Map<String, @Nullable String> parameters) {
    Settings next = settings;
    for (Map.Entry<String, @Nullable String> parameter : parameters.entrySet()) {
      next = next.with(parameter.getKey(), parameter.getValue());
    }
    if (parameters.containsKey(Settings.AUTOCOMMIT)) {
      commit();
    }
    if (parameters.containsKey("RANDOM_SEED")) {
      random = null;
    }
    settings = next;
  }

  @Override
  public String database() {
    return database;
  }

  @Override
  public @Nullable String schema() {
    return schema;
  }

  @Override
  public synchronized void useDatabase(String name) {
    Catalog catalog = instance.catalog();
    catalog.requireContainer(QualifiedName.of(name));
    boolean hasPublic = catalog.container(QualifiedName.of(name, SchemaName.PUBLIC)).isPresent();
    moveTo(name, hasPublic ? SchemaName.PUBLIC : null);
  }

  @Override
  public synchronized void useSchema(SchemaName name) {
    boolean system = name.schema().equals(SchemaName.INFORMATION_SCHEMA);
    instance
        .catalog()
        .requireContainer(system ? QualifiedName.of(name.database()) : name.qualified());
    moveTo(name.database(), name.schema());
  }

  @Override
  public synchronized void moveTo(String database, @Nullable String schema) {
    this.database = database;
    this.schema = schema;
  }

  @Override
  public String user() {
    return user;
  }

  public void setUser(String user) {
    this.user = user;
  }

  @Override
  public String role() {
    return role;
  }

  @Override
  public void useRole(String role) {
    this.role = role;
  }

  @Override
  public @Nullable String warehouse() {
    return warehouse;
  }

  @Override
  public void useWarehouse(String warehouse) {
    this.warehouse = warehouse;
  }

  public Commands commands() {
    return instance.commands();
  }

  public Instance instance() {
    return instance;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public FileAccess files() {
    return files;
  }

  /** For the running statement's use only. */
  @Override
  public Variables variables() {
    return variables;
  }

  @Override
  public @Nullable String lastQueryId(int index) {
    return dispatcher.queryIds().get(index);
  }

  @Override
  public boolean isWorker() {
    return fixedTime != null;
  }

  @Override
  public @Nullable TaskContext task() {
    return task;
  }

  public void setTask(TaskContext task) {
    this.task = task;
  }

  @Override
  public Instant now() {
    return fixedTime == null || instance.interceptor() != null
        ? instance.clock().instant()
        : fixedTime;
  }

  @Override
  public RandomGenerator random() {
    noteReadBeyondTables();
    if (random == null) {
      OptionalLong seed = settings.randomSeed();
      random = seed.isPresent() ? new SeededRandom(seed.getAsLong()) : instance.newRandom();
    }
    return random;
  }

  /** Stops the statement that is running, if one is. Any thread may call it. */
  public void cancel() {
    shared.running().cancel(id);
  }

  /** Adds a check that running statements call periodically. It cancels them by throwing. */
  public void cancelWith(Runnable check) {
    cancelCheck = check;
  }

  @Override
  public void checkCancelled() {
    cancelCheck.run();
  }

  /**
   * Whether the statements so far would do the same again on the same tables: none has read the
   * clock, the past, a random number, a sequence, a table function or a system view.
   */
  public boolean readsOnlyTables() {
    return readsOnlyTables;
  }

  @Override
  public void noteReadBeyondTables() {
    readsOnlyTables = false;
  }

  public boolean isClosed() {
    return closed;
  }

  /** Cancels what is running, rolls back, and drops the session's temporary objects. */
  @Override
  public void close() {
    closed = true;
    cancel();
    synchronized (this) {
      transactions.rollback();
      shared.store().amend(catalog -> catalog.withoutSession(id, now()));
    }
  }

  /** Runs the scheduled work that fell due since the last statement, before the next one starts. */
  void catchUp() {
    if (!isWorker()) {
      instance.background().catchUp();
    }
    shared.sweepIfDue();
  }

  void checkOpen() {
    if (closed) {
      throw CONNECTION_CLOSED.error("The session is closed.");
    }
  }
}
