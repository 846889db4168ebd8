package dev.varve.benchmarks;

import dev.varve.benchmarks.engine.EngineSuite;
import dev.varve.benchmarks.harness.Comparison;
import dev.varve.benchmarks.harness.Referee;
import dev.varve.benchmarks.harness.Report;
import dev.varve.benchmarks.harness.Suite;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Runs comparisons and prints the table of ratios: {@code benchmarks/run [--guard] [WORD...]}.
 *
 * <p>Words choose the comparisons whose name contains them all. {@code --guard} runs the short set
 * instead, and exits with 1 if any is past its limits.
 */
public final class Main {
  private static final List<Suite> SUITES = List.of(new EngineSuite());
  private static final String GUARD = "--guard";

  private Main() {}

  public static void main(String[] args) throws RunnerException {
    boolean guard = Arrays.asList(args).contains(GUARD);
    List<String> words = Arrays.stream(args).filter(arg -> !arg.equals(GUARD)).toList();
    List<Comparison> available =
        SUITES.stream().flatMap(suite -> (guard ? suite.guard() : suite.full()).stream()).toList();
    List<Comparison> chosen =
        available.stream().filter(one -> words.stream().allMatch(one.name()::contains)).toList();
    if (chosen.isEmpty()) {
      System.err.println("Usage: benchmarks/run [--guard] [WORD...]");
      System.err.println("Words choose the comparisons whose name contains them all:");
      available.stream().map(one -> "  " + one.name()).distinct().forEach(System.err::println);
      System.exit(2);
    }

    Report report = new Report(System.out);
    Referee referee = new Referee();
    boolean held = true;
    for (Comparison comparison : chosen) {
      held &= report.add(guard ? referee.judgePatiently(comparison) : referee.judge(comparison));
    }
    System.exit(guard && !held ? 1 : 0);
  }
}
