package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import java.util.ArrayList;
import java.util.List;

/** Where a step is run otherwise than its script says: as notes for the report, and as doubts. */
final class Assumptions {
  private final ScriptSurvey survey;
  private final List<String> notes = new ArrayList<>();
  private final List<Doubt> doubts = new ArrayList<>();

  /**
   * @param ofSetup the liberties that running the set-up took
   */
  Assumptions(
      PipelineSpec spec,
      ScriptSurvey survey,
      Workload work,
      List<QualifiedName> sources,
      List<Liberty> ofSetup) {
    this.survey = survey;
    if (!work.fileLoads(sources).isEmpty()) {
      notes.add("each batch goes straight into its table, in the place of COPY");
    }
    if (survey.isPlain()) {
      noteSuspendedTasks();
      noteRemadeTables(work);
    }
    List<Liberty> liberties = new ArrayList<>(survey.liberties());
    liberties.addAll(ofSetup);
    notes.addAll(Liberty.notes(liberties));
    doubts.addAll(Liberty.doubts(liberties));
    for (QualifiedName procedure : survey.forgottenProcedures()) {
      notes.add("nothing calls %s, but it is run as if called".formatted(survey.name(procedure)));
      if (spec.target().table() == null) {
        doubts.add(
            spec.places()
                .doubt("target.table", "The load never calls " + survey.name(procedure) + "."));
      }
    }
  }

  List<String> notes() {
    return notes;
  }

  List<Doubt> doubts() {
    return doubts;
  }

  private void noteSuspendedTasks() {
    String suspended = "the script leaves the task %s suspended, %s";
    for (QualifiedName task : survey.suspendedRoots()) {
      notes.add(suspended.formatted(survey.name(task), "but it is run as if resumed"));
    }
    for (QualifiedName task : survey.skippedTasks()) {
      notes.add(suspended.formatted(survey.name(task), "so its graph runs without it"));
    }
  }

  private void noteRemadeTables(Workload work) {
    for (Entry create : work.entries(Action.CREATE_TABLE)) {
      Outline outline = create.outline();
      if (survey.script().contains(create) && !outline.hasQuery() && !outline.isTemporary()) {
        survey
            .lineage()
            .subjects(create)
            .forEach(one -> notes.add("each run makes " + survey.name(one) + " anew"));
      }
    }
  }
}
