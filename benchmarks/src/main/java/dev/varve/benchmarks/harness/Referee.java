package dev.varve.benchmarks.harness;

import static com.google.common.base.Preconditions.checkState;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs both sides of comparisons through JMH, each in a JVM of its own. */
public final class Referee {
  private static final int ATTEMPTS = 3;

  private record Entry(Workload workload, String contender) {}

  private final Map<Entry, RunResult> results = new HashMap<>();

  /** Measures a comparison. It fails if the two sides give different answers. */
  public Measurement judge(Matchup comparison) throws RunnerException {
    RunResult subject = run(new Entry(comparison.workload(), comparison.subject()));
    RunResult peer = run(new Entry(comparison.workload(), comparison.peer()));
    checkState(
        answers(subject).equals(answers(peer)),
        "%s: %s and %s give different answers",
        comparison.name(),
        comparison.subject(),
        comparison.peer());
    Metric metric = comparison.metric();
    return new Measurement(
        comparison, metric.of(subject), metric.of(peer), Metric.ALLOCATED.of(subject));
  }

  /**
   * Like {@link #judge}, but a comparison that is past its limits is measured afresh. A burst of
   * noise passes, while a regression fails every time.
   */
  public Measurement judgePatiently(Matchup comparison) throws RunnerException {
    Measurement verdict = judge(comparison);
    for (int attempt = 1; attempt < ATTEMPTS && !verdict.isWithinLimits(); attempt++) {
      results.keySet().removeIf(entry -> entry.workload().equals(comparison.workload()));
      verdict = judge(comparison);
    }
    return verdict;
  }

  private RunResult run(Entry entry) throws RunnerException {
    RunResult result = results.get(entry);
    if (result == null) {
      Workload workload = entry.workload();
      ChainedOptionsBuilder options =
          new OptionsBuilder()
              .include(
                  Pattern.quote(workload.benchmarks().getName() + "." + workload.method()) + "$")
              .param("contender", entry.contender())
              .addProfiler(Meter.class)
              .shouldFailOnError(true)
              .verbosity(VerboseMode.SILENT);
      workload.parameters().forEach(options::param);
      if (workload.slowContenders().contains(entry.contender())) {
        options.warmupIterations(1).measurementIterations(1);
      }
      result = new Runner(options.build()).runSingle();
      results.put(entry, result);
    }
    return result;
  }

  private static List<Double> answers(RunResult run) {
    return run.getAggregatedResult().getIterationResults().stream()
        .map(iteration -> Meter.read(iteration, Meter.ANSWER))
        .distinct()
        .toList();
  }
}
