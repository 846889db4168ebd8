package dev.varve.sql.internal.statement.dml.match;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.namespace.Directive;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.MergeClause;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * MERGE. The query's first value is the number of the clause that a row takes, or null. Each clause
 * then reads its own values for its own rows.
 */
public final class Merge implements PreparedWrite {
  private static final int CLAUSE = MatchQuery.valueColumn(0);

  private final Dml.Merge statement;
  private final WriteTarget target;
  private final MatchQuery query;
  private final List<Clause> clauses = new ArrayList<>();

  /** In the order of the result's columns. */
  private enum Action {
    INSERT(INSERTED),
    UPDATE(UPDATED),
    DELETE(DELETED);

    private final String countName;

    Action(String countName) {
      this.countName = countName;
    }
  }

  /** A clause, and how it makes rows unless it deletes them. */
  private record Clause(Action action, @Nullable RowRecipe recipe, Position position) {}

  public Merge(Dml.Merge statement, StatementContext context) {
    this.statement = statement;
    target = WriteTarget.locked(statement.table(), statement.alias(), context);
    List<SqlNode> values = new ArrayList<>();
    values.add(
        Nodes.searchedCase(
            List.of(Nodes.isNull(target.handle())),
            List.of(firstFitting(clause -> !clause.matched())),
            firstFitting(MergeClause::matched)));
    for (MergeClause clause : statement.clauses()) {
      valuesOf(clause).forEach(value -> values.add(scoped(clause, value)));
    }
    boolean inserts = !statement.clauses().stream().allMatch(MergeClause::matched);
    query = MatchQuery.joining(target, statement, values, inserts ? JoinType.LEFT : JoinType.INNER);

    int firstValue = 1;
    for (MergeClause clause : statement.clauses()) {
      clauses.add(prepare(clause, firstValue));
      firstValue += valuesOf(clause).size();
    }
  }

  @Override
  public Output run() {
    RowBatch matches = query.run();
    List<RowNumbers> taken = rowsByClause(matches);
    Column handles = MatchQuery.handles(matches);
    RowNumbers deleted = new RowNumbers();
    RowNumbers updated = new RowNumbers();
    List<RowBatch> replacements = new ArrayList<>();
    List<RowBatch> inserted = new ArrayList<>();
    for (int number = 0; number < clauses.size(); number++) {
      Clause clause = clauses.get(number);
      RowNumbers rows = taken.get(number);
      if (clause.recipe == null) {
        deleted.addAll(rows);
      } else if (clause.action == Action.UPDATE) {
        updated.addAll(rows);
        replacements.add(clause.recipe.make(matches.pick(rows.toArray())));
      } else {
        inserted.add(clause.recipe.make(matches.pick(rows.toArray())));
      }
    }
    int width = target.columns().size();
    Edit edit =
        new Edit(
            handles.pick(deleted.toArray()),
            handles.pick(updated.toArray()),
            RowBatch.concat(width, replacements),
            RowBatch.concat(width, inserted));
    target.write(writer -> writer.edit(edit));
    return Output.counts(
        countNames(), actions().stream().mapToLong(action -> count(action, edit)).toArray());
  }

  @Override
  public List<Field> fields() {
    return Output.countFields(countNames());
  }

  @Override
  public List<String> explain() {
    return PreparedWrite.explanation("Merge into " + target.table.name(), List.of(query.plan()));
  }

  /** The matches that each clause acts on, with one match for each target row. */
  private List<RowNumbers> rowsByClause(RowBatch matches) {
    Column numbers = matches.column(CLAUSE);
    IntFunction<Clause> clauseOf = row -> clauses.get((int) numbers.narrow(row));
    List<RowNumbers> taken = new ArrayList<>();
    clauses.forEach(clause -> taken.add(new RowNumbers()));
    RowNumbers claims = new RowNumbers();
    for (int row = 0; row < matches.size(); row++) {
      if (!numbers.isNull(row)) {
        boolean inserts = clauseOf.apply(row).action == Action.INSERT;
        (inserts ? taken.get((int) numbers.narrow(row)) : claims).add(row);
      }
    }
    DuplicateMatches partners = new DuplicateMatches(matches, claims.toArray());
    if (partners.contestedCount() > 0 && target.context.settings().errorOnNondeterministicMerge()) {
      checkOnlyDeletesCollide(partners, clauseOf);
    }
    for (int row : partners.firstClaims()) {
      taken.get((int) numbers.narrow(row)).add(row);
    }
    return taken;
  }

  private void checkOnlyDeletesCollide(DuplicateMatches partners, IntFunction<Clause> clauseOf) {
    IntPredicate updates = row -> clauseOf.apply(row).action == Action.UPDATE;
    int[] rivals = partners.rivals(updates);
    if (rivals.length > 0) {
      String act = Arrays.stream(rivals).allMatch(updates) ? "update" : "update or delete";
      throw partners
          .ambiguity(query, rivals, act, statement.on())
          .at(clauseOf.apply(rivals[0]).position);
    }
  }

  /** The number of the first clause of a kind whose condition holds, or null. */
  private SqlNode firstFitting(Predicate<MergeClause> kind) {
    List<SqlNode> conditions = new ArrayList<>();
    List<SqlNode> numbers = new ArrayList<>();
    for (int number = 0; number < statement.clauses().size(); number++) {
      MergeClause clause = statement.clauses().get(number);
      if (kind.test(clause)) {
        SqlNode condition = clause.condition();
        if (condition == null) {
          return Nodes.searchedCase(conditions, numbers, Nodes.number(number));
        }
        conditions.add(scoped(clause, condition));
        numbers.add(Nodes.number(number));
      }
    }
    return Nodes.searchedCase(conditions, numbers, Nodes.nullLiteral());
  }

  /** An unmatched row has no target row, so its expressions see the source alone. */
  private SqlNode scoped(MergeClause clause, SqlNode expression) {
    return clause.matched() || Nodes.isDefault(expression)
        ? expression
        : Directive.hiding(target.alias(), expression);
  }

  private static List<SqlNode> valuesOf(MergeClause clause) {
    if (clause instanceof MergeClause.Update update) {
      return Lists.transform(update.assignments(), Dml.Assignment::value);
    }
    return clause instanceof MergeClause.Insert insert ? insert.values() : List.of();
  }

  private Clause prepare(MergeClause clause, int firstValue) {
    Position position = clause.position();
    if (clause instanceof MergeClause.Delete) {
      return new Clause(Action.DELETE, null, position);
    }
    RowRecipe start = clause.matched() ? RowRecipe.ofUpdate(query) : RowRecipe.ofInsert(query);
    List<SqlNode> values = valuesOf(clause);
    RowRecipe recipe;
    if (clause instanceof MergeClause.Update update) {
      recipe = start.assign(target.assignedIndexes(update.assignments()), values, firstValue);
    } else if (clause instanceof MergeClause.Insert insert) {
      int[] indexes = target.insertedIndexes(insert.columns(), values.size(), position);
      recipe = start.assign(indexes, values, firstValue);
    } else {
      recipe = start.assignAllByName(position);
    }
    return new Clause(clause.matched() ? Action.UPDATE : Action.INSERT, recipe, position);
  }

  private Set<Action> actions() {
    Set<Action> actions = EnumSet.noneOf(Action.class);
    clauses.forEach(clause -> actions.add(clause.action));
    return actions;
  }

  private List<String> countNames() {
    return actions().stream().map(action -> action.countName).toList();
  }

  private static int count(Action action, Edit edit) {
    return switch (action) {
      case INSERT -> edit.inserted().size();
      case UPDATE -> edit.updated().size();
      case DELETE -> edit.deleted().size();
    };
  }
}
