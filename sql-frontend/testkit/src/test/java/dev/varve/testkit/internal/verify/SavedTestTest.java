package dev.varve.testkit.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.pipeline.PipelineFile;
import dev.varve.testkit.internal.pipeline.PipelineRun;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.slt.SltFile;
import java.nio.file.Path;
import java.sql.SQLException;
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
        "every_type",
        "corrections",
        "flag_and_sentinel",
        "type_1",
        "tracked_subset",
        "stream_and_tasks",
        "dynamic_tables",
        "snapshot",
        "typed_on_the_way"
      })
  void aRightPipelinePassesTheChecksOfAnyFeed(String name) throws SQLException {
    Rig rig =
        Rig.of(PipelineFile.read(Path.of("src/test/resources/pipelines/right", name + ".yml")));
    Random random = new Random(1);
    for (int i = 0; i < 10; i++) {
      Feed judged = Trial.run(rig, new FeedGenerator(rig.rules()).feed(8, random)).judged();
      if (judged.batches().isEmpty()) {
        continue;
      }
      String text = SavedTest.text(rig, asIfItFailed(rig, judged));

      assertThat(new SltFile(name, text).run().failures()).as("%s", text).isEmpty();
    }
  }

  private static Failure asIfItFailed(Rig rig, Feed feed) throws SQLException {
    Oracle oracle = new Oracle(rig);
    try (PipelineRun run = new PipelineRun(rig)) {
      for (List<Change> batch : feed.batches()) {
        if (!run.deliver(batch) || run.step().isPresent()) {
          throw new AssertionError("The feed did not run:\n" + feed);
        }
        oracle.observe(batch);
      }
      return new Failure(
          feed,
          Fault.in("nothing"),
          Optional.empty(),
          oracle.rows(),
          run.targetRows(),
          run.deliveries(),
          run.layout());
    }
  }
}
