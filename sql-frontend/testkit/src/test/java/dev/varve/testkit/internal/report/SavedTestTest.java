package dev.varve.testkit.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.varve.testkit.internal.description.PipelineFile;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.infer.PipelineReader;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Fault;
import dev.varve.testkit.internal.judge.LoadWindow;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.PipelineRun;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.slt.SltFile;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedTestTest {
  /** So a saved counterexample passes once it is fixed, however the fix splits its rows. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "pipelines/right/every_type.yml",
        "pipelines/right/corrections.yml",
        "pipelines/right/flag_and_sentinel.yml",
        "pipelines/right/type_1.yml",
        "pipelines/right/tracked_subset.yml",
        "pipelines/right/stream_and_tasks.yml",
        "pipelines/right/dynamic_tables.yml",
        "pipelines/right/snapshot.yml",
        "pipelines/right/typed_on_the_way.yml",
        "scripts/right/copy_in_procedure.sql",
        "scripts/right/demonstration.sql",
        "scripts/right/local_time.sql",
        "scripts/right/modified_or_created.sql",
        "scripts/right/one_dated_snapshot.sql",
        "scripts/right/satellite.sql",
        "scripts/right/text_file.sql",
        "scripts/right/tombstones.sql",
        "scripts/right/two_snapshots_joined.sql"
      })
  void aRightPipelinePassesTheChecksOfAnyFeed(String name) throws SQLException {
    Rig rig = PipelineReader.read(PipelineFile.read(List.of(Path.of("src/test/resources", name))));
    Oracle oracle = new Oracle(rig);
    Random random = new Random(1);
    List<Disturbance> disturbances = new ArrayList<>(List.of(Disturbance.NONE));
    Sets.intersection(Disturbance.LAWS, rig.rules().inputs())
        .forEach(law -> disturbances.addAll(Disturbance.of(law, 2)));
    for (Disturbance disturbance : disturbances) {
      Trial trial = Trial.of(oracle, new FeedGenerator(rig.rules()).feed(8, random), disturbance);
      List<PipelineRun.Round> rounds = trial.run().rounds();
      Failure none =
          new Failure(
              trial.judged(),
              disturbance,
              new Fault("nothing", List.of(), List.of()),
              Optional.empty(),
              oracle.rows(LoadWindow.of(rounds), true),
              List.of(),
              rounds);
      String text = new SavedTest(rig, none, rig.usesLoadTime()).write();

      assertThat(trial.failure()).isEmpty();
      assertThat(new SltFile(name, text).run().failures()).as("%s", text).isEmpty();
    }
  }
}
