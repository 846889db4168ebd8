package dev.varve.benchmarks;

import dev.varve.benchmarks.engine.EngineSuite;
import dev.varve.benchmarks.harness.Chart;
import dev.varve.benchmarks.harness.Matchup;
import dev.varve.benchmarks.harness.Measurement;
import dev.varve.benchmarks.harness.RatioTable;
import dev.varve.benchmarks.harness.Referee;
import dev.varve.benchmarks.harness.Suite;
import dev.varve.benchmarks.sql.SqlSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Runs comparisons and prints the table of ratios: {@code benchmarks/run [--guard] [--chart
 * FILE.svg] [WORD...]}.
 *
 * <p>Words choose the comparisons whose name contains them all. {@code --guard} runs the short set
 * instead, and exits with 1 if any is past its limits.
 */
public final class BenchmarkMain {
  private static final List<Suite> SUITES = List.of(new EngineSuite(), new SqlSuite());

  private record Request(boolean guard, @Nullable Path chart, List<String> words) {
    static Request parse(String[] args) {
      boolean guard = false;
      Path chart = null;
      List<String> words = new ArrayList<>();
      for (int i = 0; i < args.length; i++) {
        if (args[i].equals("--guard")) {
          guard = true;
        } else if (args[i].equals("--chart") && i + 1 < args.length) {
          chart = Path.of(args[++i]).toAbsolutePath();
        } else {
          words.add(args[i]);
        }
      }
      return new Request(guard, chart, words);
    }

    List<Matchup> available() {
      return SUITES.stream().flatMap(one -> (guard ? one.guard() : one.full()).stream()).toList();
    }

    List<Matchup> chosen() {
      return available().stream()
          .filter(one -> words.stream().allMatch(one.name()::contains))
          .toList();
    }
  }

  private BenchmarkMain() {}

  public static void main(String[] args) throws RunnerException, IOException {
    Request request = Request.parse(args);
    Path chart = request.chart();
    if (request.chosen().isEmpty()) {
      System.err.println("Usage: benchmarks/run [--guard] [--chart FILE.svg] [WORD...]");
      System.err.println("Words choose the comparisons whose name contains them all:");
      request.available().stream()
          .map(one -> "  " + one.name())
          .distinct()
          .forEach(System.err::println);
      System.exit(2);
    }
    if (chart != null && (Files.isDirectory(chart) || !Files.isWritable(chart.getParent()))) {
      System.err.println("Cannot write the chart to " + chart);
      System.exit(2);
    }

    RatioTable report = new RatioTable(System.out);
    Referee referee = new Referee();
    List<Measurement> verdicts = new ArrayList<>();
    for (Matchup one : request.chosen()) {
      Measurement verdict = request.guard() ? referee.judgePatiently(one) : referee.judge(one);
      report.add(verdict);
      verdicts.add(verdict);
    }
    if (chart != null) {
      Files.writeString(chart, Chart.svgOf(verdicts));
    }
    System.exit(
        request.guard() && !verdicts.stream().allMatch(Measurement::isWithinLimits) ? 1 : 0);
  }
}
