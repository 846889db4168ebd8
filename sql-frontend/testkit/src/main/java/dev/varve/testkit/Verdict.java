package dev.varve.testkit;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.OutputFile;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.verify.Failure;
import dev.varve.testkit.internal.verify.SavedTest;
import dev.varve.testkit.internal.verify.Verifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What {@link Pipeline#verify} found. */
public final class Verdict {
  private final Rig rig;
  private final Verifier.Outcome outcome;

  Verdict(Rig rig, Verifier.Outcome outcome) {
    this.rig = rig;
    this.outcome = outcome;
  }

  /** The smallest feed that was found to break the pipeline; empty if it passed. */
  public Optional<Feed> counterexample() {
    return outcome.failure().map(Failure::feed);
  }

  /** Fails with the report, unless the pipeline passed. */
  public void assertPassed() {
    if (outcome.failure().isPresent()) {
      throw new AssertionError(outcome.report());
    }
  }

  /**
   * Writes the counterexample as an {@code .slt} test, which fails until the pipeline in it is
   * fixed.
   *
   * @throws IllegalStateException if the pipeline passed, has a Java step or ran on another
   *     database
   */
  public void save(Path file) throws IOException {
    Failure failure =
        outcome
            .failure()
            .orElseThrow(
                () ->
                    new IllegalStateException("The pipeline passed, so there is nothing to save."));
    String text = SavedTest.text(rig, failure);
    try {
      OutputFile.write(file, writer -> writer.write(text));
    } catch (SqlError e) {
      throw new IOException(e.detail(), e);
    }
  }

  /**
   * The report that {@code varve verify} prints: the failure explained, or what a pass exercised.
   */
  @Override
  public String toString() {
    return outcome.report();
  }
}
