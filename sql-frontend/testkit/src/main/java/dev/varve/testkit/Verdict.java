package dev.varve.testkit;

import com.google.common.collect.ImmutableMap;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.OutputFile;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.report.SavedTest;
import dev.varve.testkit.internal.report.TextReport;
import dev.varve.testkit.internal.search.Finding;
import dev.varve.testkit.internal.search.Verification;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What {@link Pipeline#verify} found. */
public final class Verdict {
  private final Verification verification;

  Verdict(Verification verification) {
    this.verification = verification;
  }

  /**
   * The smallest and most ordinary feed that was found to break the pipeline; empty if it passed.
   */
  public Optional<Feed> counterexample() {
    return firstFailure().map(Failure::feed);
  }

  /**
   * The smallest feed for each way in which it breaks, by the inputs that the feed needs. The set
   * is empty for a tidy feed.
   */
  public Map<Set<Input>, Feed> breaks() {
    return verification.findings().stream()
        .collect(ImmutableMap.toImmutableMap(Finding::needs, one -> one.failure().feed()));
  }

  /** The inputs that were tried, and have no part in any failure. */
  public Set<Input> holds() {
    return verification.holding();
  }

  /** Fails with the report, unless the pipeline passed. */
  public void assertPassed() {
    if (!verification.passed()) {
      throw new AssertionError(toString());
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
        firstFailure()
            .orElseThrow(
                () ->
                    new IllegalStateException("The pipeline passed, so there is nothing to save."));
    String text = SavedTest.text(verification.rig(), failure);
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
    return TextReport.of(verification);
  }

  private Optional<Failure> firstFailure() {
    return verification.findings().stream().findFirst().map(Finding::failure);
  }
}
