package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sources and the targets of a pipeline from its lineage, unless they are given. A source
 * is a table that the load reads and does not fill, and the targets lie downstream.
 */
final class TableFinder {
  private final PipelineSpec spec;
  private final ScriptSurvey survey;
  private final ScriptLineage lineage;

  TableFinder(PipelineSpec spec, ScriptSurvey survey) {
    this.spec = spec;
    this.survey = survey;
    this.lineage = survey.lineage();
  }

  /** The sets of tables that could be the sources, the likeliest first. */
  List<List<QualifiedName>> sourceChoices() {
    if (spec.namesSources()) {
      return List.of(
          spec.sources().stream().map(one -> find("source.table", one.table())).toList());
    }
    List<Entry> undropped =
        survey.script().stream()
            .skip(survey.migrated())
            .filter(one -> !one.isAny(Action.DROP))
            .toList();
    Workload work = new Workload(survey, survey.isPlain() ? undropped : survey.step());
    List<QualifiedName> copies = editedCopies(work);
    List<QualifiedName> inputs = withoutBackups(work);
    if (inputs.isEmpty() && copies.isEmpty()) {
      refuseAStageAsSource();
      String cause = "No load was found that reads a table which it does not fill.";
      throw survey.failedDefinition().orElse(spec.places().unclear("source.table", cause));
    }
    // A table that is only read into variables may still be a source, by a cursor.
    return Stream.of(work.withoutControlTables(inputs), inputs, copies)
        .filter(tables -> !tables.isEmpty())
        .flatMap(tables -> choicesAmong(tables, work).stream())
        .distinct()
        .toList();
  }

  /** The tables that could be the target, each after those that feed it. */
  List<QualifiedName> targets(Workload work, List<QualifiedName> sources) {
    if (spec.target().table() != null) {
      return List.of(find("target.table", spec.target().table()));
    }
    List<QualifiedName> tables =
        work.outputs().stream().filter(one -> !sources.contains(one)).toList();
    if (tables.isEmpty()) {
      throw spec.places().unclear("target.table", "No load was found that fills a table.");
    }
    for (QualifiedName table : work.unfilled()) {
      if (!sources.contains(table) && !survey.hasFixedRows(table)) {
        throw spec.places()
            .unclear(
                "target.table",
                "The load changes " + survey.name(table) + ", but nothing fills it.");
      }
    }
    return tables;
  }

  private Set<List<QualifiedName>> choicesAmong(List<QualifiedName> inputs, Workload work) {
    List<QualifiedName> changing =
        inputs.stream()
            .filter(
                one ->
                    looksChanging(one)
                        || maintainsATableAlone(one, work)
                        || leadsAnInsert(one, work))
            .toList();
    List<QualifiedName> likely = changing.isEmpty() ? inputs : changing;
    List<QualifiedName> empty =
        likely.stream().filter(table -> !survey.hasFixedRows(table)).toList();
    Set<List<QualifiedName>> choices = new LinkedHashSet<>();
    if (!empty.isEmpty()) {
      choices.add(empty);
    }
    if (empty.isEmpty() || empty.size() < likely.size()) {
      inputs.stream()
          .sorted(
              Comparator.comparing(survey::hasFixedRows)
                  .thenComparing(table -> -survey.columns(table).size()))
          .forEach(table -> choices.add(List.of(table)));
      choices.add(likely);
    }
    return choices;
  }

  /** A demonstration may make its source by copying the target, and editing some rows by hand. */
  private List<QualifiedName> editedCopies(Workload work) {
    List<Entry> edits =
        work.entries(Action.UPDATE).stream()
            .filter(one -> one.outline().picksByConstant())
            .toList();
    return survey.script().stream()
        .filter(
            one -> survey.isPlain() && one.outline().hasQuery() && lineage.reads(one).size() == 1)
        .filter(one -> edits.stream().anyMatch(edit -> lineage.shareASubject(edit, one)))
        .flatMap(one -> lineage.subjects(one).stream())
        .filter(copy -> work.isFedOnlyByWhatItFeeds(copy))
        .toList();
  }

  /** A clone of a table that the load fills is a source only if no other table can be one. */
  private List<QualifiedName> withoutBackups(Workload work) {
    List<QualifiedName> inputs = work.inputs();
    List<QualifiedName> outputs = work.outputs();
    List<QualifiedName> others =
        inputs.stream()
            .filter(table -> Collections.disjoint(lineage.origins(table), outputs))
            .toList();
    return others.stream().allMatch(survey::hasFixedRows) ? inputs : others;
  }

  /** Batches go into tables, so a MERGE that reads a stage would never see one. */
  private void refuseAStageAsSource() {
    for (Entry entry : lineage.expand(survey.isPlain() ? survey.script() : survey.step())) {
      if (entry.isAny(Action.INSERT) && entry.outline().readsStage()) {
        throw new InvalidInput(
            entry.place()
                + ": A load that reads a stage directly cannot be verified. COPY the files INTO a"
                + " table first, and read that table here.");
      }
    }
  }

  private boolean looksChanging(QualifiedName table) {
    return lineage.isStreamed(table)
        || survey.columns(table).stream()
            .anyMatch(one -> one.kind().isInstant() || one.kind() == Kind.JSON);
  }

  /** A table that is only looked up is not the one input of any table that the load writes. */
  private boolean maintainsATableAlone(QualifiedName table, Workload work) {
    List<QualifiedName> inputs = work.inputs();
    return inputs.size() > 1
        && work.outputs().stream()
            .filter(work.subjects(Action.INSERT)::contains)
            .anyMatch(output -> work.affecting(inputs, output).equals(List.of(table)));
  }

  /** Whether an INSERT starts from a table, and joins it only to tables that the load updates. */
  private boolean leadsAnInsert(QualifiedName table, Workload work) {
    return work.entries(Action.INSERT).stream()
        .filter(
            one ->
                one.outline()
                    .firstRead()
                    .map(name -> lineage.find(name, one.home()))
                    .equals(Optional.of(table)))
        .filter(one -> lineage.subjects(one).stream().allMatch(work::updates))
        .filter(
            one ->
                lineage.reads(one).stream()
                    .anyMatch(read -> !read.equals(table) && !lineage.subjects(one).contains(read)))
        .anyMatch(
            one ->
                lineage.reads(one).stream()
                    .allMatch(read -> read.equals(table) || work.updates(read)));
  }

  private QualifiedName find(String field, @Nullable String name) {
    if (name == null) {
      throw spec.places().mistake(field, "Each of several sources needs this.");
    }
    try {
      return lineage.find(SqlText.parseName(name), survey.home());
    } catch (SqlError e) {
      throw spec.places()
          .mistake(field, "'" + name + "' is not the name of a table. " + e.detail());
    }
  }
}
