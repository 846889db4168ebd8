package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Description;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.parser.StatementTemplate;
import dev.varve.sql.internal.session.read.StatementScope;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.shared.QueryIds;
import dev.varve.sql.internal.session.shared.QueryLog;
import dev.varve.sql.internal.session.shared.RunningStatements;
import dev.varve.sql.internal.session.transaction.StatementAttempt;
import dev.varve.sql.internal.session.transaction.Transactions;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Gives each statement of a session its query id, and hands it to its command. */
final class Dispatcher {
  private final Session session;
  private final Transactions transactions;
  private final QueryLog queries;
  private final OptionVariables optionVariables;
  private final QueryIds queryIds;

  Dispatcher(Session session, Transactions transactions, QueryLog queries) {
    this.session = session;
    this.transactions = transactions;
    this.queries = queries;
    this.queryIds = new QueryIds(queries);
    this.optionVariables = new OptionVariables(session);
  }

  /**
   * Runs a client's text, through its template if it has one. An interceptor sees it as written.
   */
  Result execute(String sql, List<Value> parameters, Cancellation cancellation) {
    boolean mayShare = parameters.isEmpty() && session.instance().interceptor() == null;
    StatementTemplate template = mayShare ? StatementTemplate.of(sql).orElse(null) : null;
    if (template == null) {
      return execute(() -> Parser.parse(sql), parameters, cancellation);
    }
    return underNewId(
        cancellation,
        entry -> {
          Result result = dispatch(template.statement(), template.literals(), cancellation, entry);
          return keep(entry, result.renamed(template.titles()));
        });
  }

  /** The statement is parsed under its query id, so that text that is not SQL has one too. */
  private Result execute(
      Supplier<Statement> parser, List<Value> parameters, Cancellation cancellation) {
    return underNewId(
        cancellation,
        entry -> keep(entry, dispatch(parser.get(), parameters, cancellation, entry)));
  }

  private Result keep(QueryLog.Entry entry, Result result) {
    queries.keep(entry, Output.of(result.fields(), result.rows()));
    return result;
  }

  List<Result> executeBatch(
      Statement statement, List<List<Value>> batch, Cancellation cancellation) {
    Commands.Entry<?> command = commandFor(statement);
    if (command.kind().effect() != StatementKind.Effect.WRITES) {
      throw NOT_SUPPORTED.error("Only a statement that writes rows can be run as a batch.");
    }
    return inTransaction(
        command.kind(),
        cancellation,
        statementRun -> {
          List<Result> results = new ArrayList<>(batch.size());
          for (List<Value> parameters : batch) {
            StatementAttempt run = statementRun.with(parameters);
            run.checkInterrupted();
            results.add(run.result(command.run(statement, contextOf(run))));
          }
          return results;
        });
  }

  <T> T transact(
      StatementKind kind, Cancellation cancellation, Function<StatementContext, T> body) {
    return inTransaction(kind, cancellation, run -> body.apply(contextOf(run)));
  }

  private <T> T inTransaction(
      StatementKind kind, Cancellation cancellation, Function<StatementAttempt, T> body) {
    return underNewId(
        cancellation,
        entry ->
            transactions.execute(
                new StatementAttempt.Request(kind, entry.id(), List.of(), cancellation),
                entry,
                body));
  }

  Description describe(Statement statement, List<Value> parameters) {
    session.checkOpen();
    Routine routine = session.commands().routine(statement);
    if (routine != null) {
      List<Field> fields =
          steps(new Cancellation())
              .inspect(parameters, context -> routine.describe(statement, context));
      return new Description(kindOfRoutine(fields), fields);
    }
    Commands.Entry<?> command = commandFor(statement);
    StatementAttempt.Request request =
        new StatementAttempt.Request(command.kind(), "", parameters, new Cancellation());
    return new Description(
        command.kind(),
        transactions.rehearse(
            request, run -> command.describe(statement, contextOf(run).rehearsal())));
  }

  private static StatementKind kindOfRoutine(List<Field> fields) {
    return fields.equals(Output.STATUS) ? StatementKind.COMMAND : StatementKind.SELECT;
  }

  Steps steps(Cancellation cancellation) {
    return new Steps() {
      @Override
      public Session session() {
        return session;
      }

      @Override
      public Result execute(Statement statement, List<Value> parameters) {
        return ErrorTranslator.guard(
            () -> Dispatcher.this.execute(() -> statement, parameters, cancellation));
      }

      @Override
      public Function<Output, Result> startRoutine() {
        QueryLog.Entry entry = newEntry();
        return output -> {
          queryIds.add(entry);
          return ErrorTranslator.guard(() -> keep(entry, endRoutine(output, cancellation, entry)));
        };
      }

      @Override
      public void checkCancelled() {
        cancellation.check();
        session.checkCancelled();
      }

      @Override
      public <T> T inspect(List<Value> parameters, Function<StatementContext, T> body) {
        StatementAttempt.Request request =
            new StatementAttempt.Request(StatementKind.SELECT, "", parameters, cancellation);
        return ErrorTranslator.guard(
            () -> transactions.rehearse(request, run -> body.apply(contextOf(run))));
      }
    };
  }

  QueryIds queryIds() {
    return queryIds;
  }

  private Result dispatch(
      Statement statement,
      List<Value> parameters,
      Cancellation cancellation,
      QueryLog.Entry entry) {
    Routine routine = session.commands().routine(statement);
    if (routine != null) {
      Steps steps = steps(cancellation.limitedTo(session.settings().statementTimeout()));
      return endRoutine(routine.run(statement, parameters, steps), cancellation, entry);
    }
    Interceptor interceptor = session.instance().interceptor();
    return interceptor == null
        ? runCommand(statement, parameters, cancellation, entry)
        : interceptor.intercept(
            statement, session, chosen -> runCommand(chosen, parameters, cancellation, entry));
  }

  private Result runCommand(
      Statement statement,
      List<Value> parameters,
      Cancellation cancellation,
      QueryLog.Entry entry) {
    Commands.Entry<?> command = commandFor(statement);
    return transactions.execute(
        new StatementAttempt.Request(command.kind(), entry.id(), parameters, cancellation),
        entry,
        run -> run.result(command.run(optionVariables.bind(statement), contextOf(run))));
  }

  private Result endRoutine(Output output, Cancellation cancellation, QueryLog.Entry entry) {
    StatementAttempt.Request end =
        new StatementAttempt.Request(
            kindOfRoutine(output.fields()), entry.id(), List.of(), cancellation);
    return transactions.execute(end, entry, run -> run.result(output));
  }

  private <T> T underNewId(Cancellation cancellation, Function<QueryLog.Entry, T> statement) {
    RunningStatements running = session.instance().shared().running();
    boolean outermost = running.start(session.id(), cancellation);
    try {
      return logged(statement);
    } finally {
      if (outermost) {
        running.end(session.id());
      }
    }
  }

  private <T> T logged(Function<QueryLog.Entry, T> statement) {
    session.checkOpen();
    session.catchUp();
    QueryLog.Entry entry = newEntry();
    try {
      return statement.apply(entry);
    } finally {
      queryIds.add(entry);
    }
  }

  private QueryLog.Entry newEntry() {
    return queries.start(session.now(), session.instance().latestCommit());
  }

  private Commands.Entry<?> commandFor(Statement statement) {
    return session.commands().entry(statement);
  }

  private StatementContext contextOf(StatementAttempt run) {
    return new StatementContext(session, new StatementScope(run, new RegisteredTables(session)));
  }
}
