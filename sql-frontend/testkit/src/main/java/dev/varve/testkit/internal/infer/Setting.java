package dev.varve.testkit.internal.infer;

import com.google.common.base.Joiner;
import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * One way to run a pipeline's SQL, and what its text suggests.
 *
 * @param targets the tables that could be the target, each after those that feed it
 * @param lookups tables that are read, and keep the rows that the set-up gives them
 * @param idle the tables that the load neither reads nor writes, unless the target is given
 * @param neglected the tables that a task would write, if the script did not keep it from running
 * @param earlyConsumers the writes that read a stream which a later statement reads too
 * @param notes what was assumed
 * @param lookingUp the setting in which one of the sources is a lookup instead
 */
record Setting(
    PipelineJob job,
    Function<TableName, TableFacts> facts,
    List<Setting.Input> sources,
    List<Setting.Candidate> targets,
    List<TableName> lookups,
    Map<TableName, List<ResultColumn>> idle,
    List<TableName> neglected,
    Set<Outline> earlyConsumers,
    ColumnUses uses,
    String sql,
    List<String> notes,
    List<Doubt> doubts,
    Function<TableName, Setting> lookingUp) {
  /**
   * A table that batches could go into.
   *
   * @param streamed whether a stream watches it
   * @param replaced whether the script empties it for each batch
   * @param copiedInto whether the step itself, or a pipe, loads files into it
   * @param snapshotted whether a snapshot reads it
   * @param updated the columns that the step itself sets, other than from their old values
   */
  record Input(
      TableName name,
      SourceSpec spec,
      boolean streamed,
      StreamUse streams,
      boolean replaced,
      boolean copiedInto,
      boolean snapshotted,
      Set<String> updated) {}

  /**
   * A table that could be the target.
   *
   * @param inputs the sources and lookups that affect it
   * @param feeds the other candidates that its rows reach
   * @param beside the other tables and views that end the lineage, or are updated and do not feed
   *     it
   * @param isUpdated whether the load changes its rows in place
   * @param isBarren whether the SQL shows that the load cannot give it a first row
   */
  record Candidate(
      TableName name,
      Set<TableName> inputs,
      Set<TableName> feeds,
      List<TableName> beside,
      boolean isUpdated,
      boolean isBarren) {
    boolean feeds(Candidate other) {
      return feeds.contains(other.name);
    }

    /** Whether another table is made from this one, and from no source beside this one's. */
    boolean isStageOf(Candidate other) {
      return feeds(other) && inputs.containsAll(other.inputs);
    }

    /** The same, among others that get a verdict too. */
    Candidate judgedWith(List<TableName> others) {
      List<TableName> rest = new ArrayList<>(beside);
      rest.removeAll(others);
      return new Candidate(name, inputs, feeds, rest, isUpdated, isBarren);
    }

    private Candidate alone() {
      return new Candidate(name, inputs, feeds, List.of(), isUpdated, isBarren);
    }
  }

  /** With one target, and only the tables that affect it. */
  Setting narrowedTo(Candidate target) {
    List<Input> own = sources.stream().filter(one -> target.inputs().contains(one.name())).toList();
    List<String> all = new ArrayList<>(notes);
    // The note replaces the list, so narrowing again adds no second one.
    if (!target.beside().isEmpty()) {
      all.add("also filled, but not judged: " + Joiner.on(", ").join(target.beside()));
    }
    return new Setting(
        job,
        facts,
        own,
        List.of(target.alone()),
        lookups.stream().filter(target.inputs()::contains).toList(),
        idle,
        neglected,
        earlyConsumers,
        uses,
        sql,
        all,
        doubts,
        lookingUp);
  }

  /** With some sources left as the set-up makes them. */
  Setting withoutSources(List<TableName> names) {
    List<Input> rest = sources.stream().filter(one -> !names.contains(one.name())).toList();
    return new Setting(
        job,
        facts,
        rest,
        targets,
        lookups,
        idle,
        neglected,
        earlyConsumers,
        uses,
        sql,
        notes,
        doubts,
        lookingUp);
  }

  SourceSpec specOf(TableName source) {
    return sources.stream()
        .filter(one -> one.name().equals(source))
        .findFirst()
        .orElseThrow()
        .spec();
  }

  /** The columns that a table has after the set-up; none if only the step makes it. */
  List<ResultColumn> columnsOf(TableName table) {
    try (ScratchDatabase sandbox = job.fresh().get()) {
      return Observed.in(sandbox, table).columns();
    }
  }

  TableFacts factsOf(TableName table) {
    return facts.apply(table);
  }

  Setting withoutEarlyConsumers() {
    return running(job.skipping(earlyConsumers));
  }

  /** With a step that is changed so that experiments show something. */
  Setting running(PipelineJob other) {
    return new Setting(
        other, facts, sources, targets, lookups, idle, neglected, Set.of(), uses, sql, notes,
        doubts, lookingUp);
  }

  Vocabulary vocabulary() {
    return Vocabulary.of(sql);
  }
}
