package dev.varve.sql.internal.statement.dml.match;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.logical.TableWrite;
import dev.varve.sql.internal.order.TieBreaks;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.statement.dml.table.RowRecipe;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs an UPDATE, a DELETE or a MERGE. Each row of the plan is a match, laid out as {@link
 * TableWrite} says. The matches are sorted by clause, and each clause reads its own values for its
 * own rows, so a clause that a row does not take cannot fail on it.
 */
public final class MatchedWrite implements PreparedWrite {
  private final WriteTarget target;
  private final Plan plan;
  private final TableWrite write;
  private final @Nullable Portion portion;

  /** Whether there is a source, so that several matches can claim one target row. */
  private final boolean joined;

  private final List<RowRecipe> recipes = new ArrayList<>();
  private final Set<TableWrite.Action> actions = EnumSet.noneOf(TableWrite.Action.class);

  /** An edit, and how many of its rows had several matches. */
  private record Outcome(Edit edit, int contested) {}

  private MatchedWrite(
      WriteTarget target, Plan plan, Dml.@Nullable Portion portion, boolean joined) {
    this.target = target;
    this.plan = plan;
    this.write = plan.write();
    this.joined = joined;
    for (TableWrite.Clause clause : write.clauses()) {
      actions.add(clause.action());
      recipes.add(new RowRecipe(target, plan, clause, /* exact= */ portion != null));
    }
    this.portion = portion == null ? null : new Portion(portion, target);
  }

  public static PreparedWrite merge(Dml.Merge statement, StatementContext context) {
    WriteTarget target = WriteTarget.locked(statement.table(), context);
    return new MatchedWrite(target, Planner.planWrite(statement, context.namespace()), null, true);
  }

  public static PreparedWrite update(Dml.Update statement, StatementContext context) {
    WriteTarget target = WriteTarget.locked(statement.table(), context);
    Plan plan = Planner.planWrite(statement, context.namespace());
    MatchedWrite update =
        new MatchedWrite(target, plan, statement.portion(), statement.from() != null);
    if (update.portion != null) {
      update.portion.checkLeavesPeriodAlone(statement.assignments());
    }
    return update;
  }

  public static PreparedWrite delete(Dml.Delete statement, StatementContext context) {
    WriteTarget target = WriteTarget.locked(statement.table(), context);
    if (DeleteAll.covers(statement, target.table.definition(), context)) {
      return new DeleteAll(target.writer);
    }
    Plan plan = Planner.planWrite(statement, context.namespace());
    return new MatchedWrite(target, plan, statement.portion(), statement.using() != null);
  }

  @Override
  public Output run() {
    Outcome outcome = outcome(portion == null ? target.writer.read() : portion.reachedRows());
    Edit edit = outcome.edit();
    if (portion == null) {
      target.write(writer -> writer.edit(edit));
    } else {
      portion.write(edit);
    }
    if (isUpdate()) {
      return Output.counts(countNames(), edit.updated().size(), outcome.contested());
    }
    long[] counts = new long[actions.size()];
    int next = 0;
    for (TableWrite.Action action : actions) {
      counts[next++] = count(action, edit);
    }
    return Output.counts(countNames(), counts);
  }

  @Override
  public List<Field> fields() {
    return Output.countFields(countNames());
  }

  @Override
  public List<String> explain() {
    return plan.explain();
  }

  /**
   * Runs the plan as if the target held only these rows. A subquery still reads the whole table.
   */
  private Outcome outcome(RowSource targetRows) {
    Environment environment = target.context.environment();
    RowBatch matches = plan.runLazily(environment, targetRows);
    if (!joined) {
      return new Outcome(edit(List.of(matches)), 0);
    }
    if (environment.reversesTies()) {
      matches = TieBreaks.reversedWithin(matches, matches.column(TableWrite.HANDLE));
    }
    Column numbers = matches.column(TableWrite.CLAUSE);
    IntFunction<TableWrite.Clause> clauseOf = row -> write.clauses().get((int) numbers.narrow(row));
    RowNumbers claims = new RowNumbers(matches.size());
    RowNumbers[] taken = new RowNumbers[recipes.size()];
    RowNumbers[] takenOrClaims = new RowNumbers[taken.length];
    for (int clause = 0; clause < taken.length; clause++) {
      boolean inserts = write.clauses().get(clause).action() == TableWrite.Action.INSERT;
      taken[clause] = new RowNumbers();
      takenOrClaims[clause] = inserts ? taken[clause] : claims;
    }
    deal(RowNumbers.range(0, matches.size()), numbers, takenOrClaims);
    DuplicateMatches duplicates = new DuplicateMatches(plan, matches, claims.toArray());
    if (duplicates.contestedCount() > 0 && refusesAmbiguity()) {
      duplicates.checkOnlyDeletesCollide(clauseOf);
    }
    deal(duplicates.firstClaims(), numbers, taken);
    List<RowBatch> byClause = new ArrayList<>();
    for (RowNumbers rows : taken) {
      byClause.add(matches.keep(rows.toArray()));
    }
    return new Outcome(edit(byClause), duplicates.contestedCount());
  }

  /** Adds each of the matches to the list of its clause, if it takes one. */
  private static void deal(int[] matches, Column clauses, RowNumbers[] lists) {
    for (int row : matches) {
      long clause = clauses.narrow(row);
      if (clause != Column.NOT_NARROW) {
        lists[(int) clause].add(row);
      }
    }
  }

  private boolean refusesAmbiguity() {
    Settings settings = target.context.settings();
    return isUpdate()
        ? settings.errorOnNondeterministicUpdate()
        : settings.errorOnNondeterministicMerge();
  }

  /** The edit, given the matches that each clause acts on. */
  private Edit edit(List<RowBatch> taken) {
    List<RowBatch> deleted = new ArrayList<>();
    List<RowBatch> updated = new ArrayList<>();
    List<RowBatch> replacements = new ArrayList<>();
    List<RowBatch> inserted = new ArrayList<>();
    for (int number = 0; number < taken.size(); number++) {
      RowBatch matches = taken.get(number);
      switch (write.clauses().get(number).action()) {
        case DELETE -> deleted.add(matches.project(TableWrite.HANDLE));
        case INSERT -> inserted.add(recipes.get(number).make(matches));
        case UPDATE -> {
          updated.add(matches.project(TableWrite.HANDLE));
          replacements.add(recipes.get(number).make(matches));
        }
      }
    }
    int width = target.columns().size();
    return new Edit(
        RowBatch.concat(1, deleted).column(0),
        RowBatch.concat(1, updated).column(0),
        RowBatch.concat(width, replacements),
        RowBatch.concat(width, inserted));
  }

  private boolean isUpdate() {
    return write.kind() == TableWrite.Kind.UPDATE;
  }

  private List<String> countNames() {
    if (isUpdate()) {
      return List.of(UPDATED, "number of multi-joined rows updated");
    }
    List<String> names = new ArrayList<>();
    actions.forEach(action -> names.add(countName(action)));
    return names;
  }

  private static String countName(TableWrite.Action action) {
    return switch (action) {
      case INSERT -> INSERTED;
      case UPDATE -> UPDATED;
      case DELETE -> DELETED;
    };
  }

  private static int count(TableWrite.Action action, Edit edit) {
    return switch (action) {
      case INSERT -> edit.inserted().size();
      case UPDATE -> edit.updated().size();
      case DELETE -> edit.deleted().size();
    };
  }
}
