package dev.varve.testkit.internal.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.run.PipelineRun.Round;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.slt.SltFile;
import dev.varve.testkit.internal.table.CellText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a failure as a test file that stands alone, and fails until the SQL in it is fixed. */
public final class SavedTest {
  private final Rig rig;
  private final Failure failure;
  private final SqlScript step;
  private final boolean ticks;
  private final SavedChecks checks;
  private final List<String> records = new ArrayList<>();

  SavedTest(Rig rig, Failure failure, boolean ticks) {
    this(rig, failure, rig.job().step().script().orElseThrow(), ticks);
  }

  private SavedTest(Rig rig, Failure failure, SqlScript step, boolean ticks) {
    this.rig = rig;
    this.failure = failure;
    this.step = step;
    this.ticks = ticks;
    this.checks = new SavedChecks(rig, failure);
  }

  /** The clock stands still during a step, unless the failure needs it to move. */
  public static String text(Rig rig, Failure failure) {
    if (!rig.job().isForkable()) {
      throw new IllegalStateException(
          "Only a pipeline that is all SQL, run on Varve, can be saved as a test.");
    }
    return text(rig, failure, rig.job().step().script().orElseThrow(), Step::of);
  }

  /** For a step that is not SQL, given the command that stands for it in a {@code step} record. */
  public static String text(Rig rig, Failure failure, String command) {
    return text(rig, failure, SqlScript.generated(List.of(command)), body -> rig.job().step());
  }

  private static String text(
      Rig rig, Failure failure, SqlScript step, Function<SqlScript, Step> steps) {
    return Stream.of(false, true)
        .map(ticks -> new SavedTest(rig, failure, step, ticks).write())
        .filter(test -> !new SltFile("", test).run(steps).failures().isEmpty())
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInput("This failure does not show in a test file, so none was saved."));
  }

  String write() {
    comment("A feed on which varve verify saw this pipeline fail:\n" + failure.fault().sentence());
    rig.job().setup().statements().forEach(sql -> record("statement ok", sql));
    List<Round> rounds = failure.rounds();
    int lastBatch =
        rounds.indexOf(
            Streams.findLast(rounds.stream().filter(one -> !one.changes().isEmpty()))
                .orElseThrow());
    int number = 0;
    for (int i = 0; i < rounds.size(); i++) {
      Round round = rounds.get(i);
      if (checks.looksBack() && i == (failure.isOfRerun() ? rounds.size() - 1 : lastBatch)) {
        record("statement ok", checks.view());
        record(
            "statement ok",
            "CREATE TABLE " + SavedChecks.EARLIER + " AS SELECT * FROM " + SavedChecks.VIEW);
      }
      comment(round.changes().isEmpty() ? "Another run" : "Batch " + ++number);
      if (failure.disturbance().law() == Input.TIES) {
        records.add(
            failure.disturbance().strikes(Input.TIES, number) ? "ties reversed" : "ties usual");
      }
      records.add("clock " + CellText.text(round.start()) + "+00:00");
      round.writes().forEach(write -> record("statement ok", write.toString()));
      addStep(round);
    }
    record("statement ok", checks.view());
    for (SavedChecks.Check check : checks.checks()) {
      comment(check.comment());
      records.add(
          "query rowsort\n"
              + check.sql()
              + "\n----"
              + check.rows().stream().map(SavedTest::line).collect(joining()));
    }
    return String.join("\n\n", records) + "\n";
  }

  private void addStep(Round round) {
    StringBuilder conditions = new StringBuilder(ticks ? " ticking" : "");
    if (round.diedAt() != null) {
      conditions.append(" dies after ").append(failure.disturbance().crashAfter());
    }
    String fed =
        rig.job().skipped().stream()
            .flatMap(one -> one.subjects().stream())
            .map(name -> QualifiedName.quoteIfNeeded(name.last()))
            .distinct()
            .sorted()
            .collect(joining(" "));
    conditions.append(fed.isEmpty() ? "" : " keeps " + fed);
    if ((conditions.isEmpty() && rig.job().isForkable()) || step.parts().isEmpty()) {
      step.statements().forEach(sql -> record("statement ok", sql));
    } else {
      record("step" + conditions, step.text());
    }
  }

  private static String line(List<@Nullable Object> cells) {
    return "\n" + DisplayText.printable(cells.stream().map(CellText::text).collect(joining(" | ")));
  }

  /** A blank line would end the record. */
  private void record(String head, String sql) {
    records.add(
        SqlText.of(sql)
            .withoutSecrets()
            .lines()
            .filter(line -> !line.isBlank())
            .collect(joining("\n", head + "\n", "")));
  }

  private void comment(String text) {
    records.add(text.lines().map(line -> "# " + line).collect(joining("\n")));
  }
}
