package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.run.Loader;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.table.ResultColumn;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Experiments on a pipeline whose sources have their roles, with the clock standing still. */
final class Rehearsal {
  private final PipelineJob job;
  private final Sources sources;
  private final PipelineDraft draft;
  private final List<Shown> key;
  private final List<Change> anchor;
  private final Set<List<@Nullable Object>> reserved = new HashSet<>();
  private FeedGenerator generator;

  /** The rules need not reserve any key yet. */
  Rehearsal(
      PipelineJob job,
      Sources sources,
      PipelineDraft draft,
      List<Shown> key,
      FeedRules unreserved) {
    this.job = job;
    this.sources = sources;
    this.draft = draft;
    this.key = key;
    try (ScratchDatabase sandbox = job.fresh().get()) {
      reserve(Observed.in(sandbox, draft.target()));
      for (SourceTable table : sources.tables()) {
        if (table.key().stream().allMatch(part -> part.keys().isEmpty())) {
          Observed.in(sandbox, table.name())
              .select(Lists.transform(table.key(), SourceField::column))
              .forEach(
                  cells ->
                      reserved.add(
                          ResultColumn.cells(
                              Lists.transform(table.key(), SourceField::type), cells)));
        }
      }
    }
    generator = new FeedGenerator(unreserved.withReservedKeys(reserved));
    List<Object> spare = Lists.reverse(keys(99)).get(0);
    anchor =
        sources.tables().stream()
            .filter(table -> table.load().isSnapshot() && keys(3).size() > 2)
            .map(table -> sources.change(table, spare, job.start(), row(0), false))
            .toList();
    if (!anchor.isEmpty()) {
      reserve(run(List.of(List.of())));
      reserved.add(new ArrayList<>(spare));
    } else if (draft.isTraced()) {
      reserve(run(List.of(List.of())));
    }
    generator = new FeedGenerator(unreserved.withReservedKeys(reserved));
  }

  Sources sources() {
    return sources;
  }

  FeedRules rules() {
    return generator.rules();
  }

  List<Change> anchor() {
    return anchor;
  }

  Timetable timetable() {
    return draft.timetable();
  }

  /** So many keys, or as many as there are. */
  List<List<Object>> keys(int count) {
    return generator.distinctKeys(count).stream()
        .map(one -> one.subList(0, sources.key().size()))
        .toList();
  }

  /** The n-th value of every attribute, or its last. */
  List<@Nullable Object> row(int n) {
    List<@Nullable Object> row = new ArrayList<>();
    rules()
        .attributes()
        .forEach(domain -> row.add(domain.values().get(n % domain.values().size())));
    return row;
  }

  /** A row with the n-th value in one attribute. */
  List<@Nullable Object> with(List<@Nullable Object> row, SourceField field, int n) {
    List<@Nullable Object> changed = new ArrayList<>(row);
    int place = sources.attributes().indexOf(field);
    changed.set(place, row(n).get(place));
    return changed;
  }

  /** The changes that give a key some values. The batch's number gives them their time. */
  List<Change> set(List<Object> entity, List<@Nullable Object> values) {
    return sources.tables().stream()
        .limit(sources.isUnion() ? 1 : Long.MAX_VALUE)
        .map(table -> sources.change(table, entity, job.start(), values, false))
        .toList();
  }

  /** The target after the first key has had some rows in turn. */
  @SafeVarargs
  final Observed after(List<@Nullable Object>... rows) {
    List<List<Change>> batches = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      batches.add(set(keys(1).get(0), row));
    }
    return run(batches);
  }

  /** The target after the first key has come and been deleted. */
  Observed afterDeletion() {
    List<Object> entity = keys(1).get(0);
    return run(
        List.of(
            set(entity, row(0)),
            sources.tables().stream()
                .filter(SourceTable::canDelete)
                .limit(sources.isUnion() ? 1 : Long.MAX_VALUE)
                .map(table -> sources.change(table, entity, job.start(), row(0), true))
                .toList()));
  }

  Observed run(List<List<Change>> batches) {
    try (Loader loader = new Loader(job, sources, anchor)) {
      Observed seen = new Observed(List.of(), List.of(), Optional.empty());
      for (int n = 0; n < batches.size() && seen.failure().isEmpty(); n++) {
        LocalDateTime time = timetable().event(n);
        List<Change> batch =
            batches.get(n).stream()
                .map(one -> new Change(one.key(), time, one.values(), one.deletion()))
                .toList();
        if (loader.deliver(batch, timetable().load(n)).isEmpty()) {
          return Observed.failed(new StepFailure(new SQLException("A source refused the batch.")));
        }
        seen = Observed.afterStep(job, loader.sandbox(), draft.target());
      }
      return seen.keeping(row -> !reserved.contains(keyOf(row)));
    } catch (SQLException e) {
      return Observed.failed(new StepFailure(e));
    }
  }

  List<@Nullable Object> keyOf(Map<String, @Nullable Object> row) {
    List<@Nullable Object> cells = new ArrayList<>();
    key.forEach(shown -> cells.add(shown.cell(row.get(shown.column().name()))));
    return cells;
  }

  private void reserve(Observed seen) {
    seen.rows().forEach(row -> reserved.add(keyOf(row)));
  }
}
