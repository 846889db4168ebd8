package dev.varve.cli.internal.testing;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.OutputOptions;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.Format;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.testkit.internal.bench.Benchmark;
import dev.varve.testkit.internal.bench.Benchmark.Measurement;
import dev.varve.testkit.internal.bench.Growth;
import dev.varve.testkit.internal.description.PipelineFile;
import dev.varve.testkit.internal.infer.PipelineReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Times your SCD pipeline as its table grows, beside APPLY CHANGES.",
      "The batch stays the same size, so a time that grows shows work on rows that did not change.",
      "",
      "  varve bench examples/pipelines/customers.yml --sizes 1000,1000000"
    })
public final class BenchCommand implements Subcommand {
  private static final int MOST_CHANGES = 10_000_000;
  private static final Duration TOO_SLOW_TO_GROW = Duration.ofSeconds(2);
  private static final SqlType MILLISECONDS = SqlType.number(18, 3);

  @Parameters(paramLabel = "PIPELINE.yml", description = "A pipeline file, as for varve verify.")
  Path file = Path.of("");

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      description = "How many changes the table has had. The default is 1000,10000,100000.")
  List<Integer> sizes = List.of(1_000, 10_000, 100_000);

  @Option(
      names = "--batch",
      paramLabel = "N",
      description = "The changes in a timed batch. The default is ${DEFAULT-VALUE}.")
  int batch = 100;

  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public ExitStatus run(Console console) throws IOException {
    List<Integer> ascending = sizes.stream().distinct().sorted().toList();
    if (batch < 1
        || ascending.get(0) / Benchmark.VERSIONS_A_KEY < batch
        || ascending.get(ascending.size() - 1) > MOST_CHANGES) {
      throw new BadInput(
          "--batch must be at least 1, and each of --sizes between %d times that and %,d.",
          Benchmark.VERSIONS_A_KEY, MOST_CHANGES);
    }
    List<Measurement> measured;
    try {
      measured =
          measure(
              new Benchmark(PipelineReader.read(PipelineFile.read(List.of(file))), batch),
              ascending,
              console);
    } catch (Benchmark.WrongResult e) {
      console.out().println("FAILED: " + e.getMessage());
      console.out().println("varve verify finds the smallest feed that shows it.");
      return ExitStatus.FAULT_FOUND;
    }
    output.print(rows(measured), console);
    String conclusion = Growth.describe(measured);
    if (output.format == Format.TABLE) {
      console.out().println();
      conclusion.lines().forEach(console.out()::println);
    } else {
      console.note(conclusion);
    }
    return ExitStatus.OK;
  }

  private static List<Measurement> measure(
      Benchmark benchmark, List<Integer> sizes, Console console) throws Benchmark.WrongResult {
    benchmark.warmUp(sizes.get(0));
    List<Measurement> measured = new ArrayList<>();
    for (int size : sizes) {
      if (measured.stream().anyMatch(done -> done.pipeline().compareTo(TOO_SLOW_TO_GROW) > 0)) {
        console.warn("A batch already takes over 2 seconds, so the larger sizes are left out.");
        break;
      }
      measured.add(benchmark.measure(size));
    }
    return measured;
  }

  private PrintedRows rows(List<Measurement> measured) {
    List<Field> fields =
        List.of(
            new Field("stored_changes", SqlType.INTEGER),
            new Field("batch", SqlType.INTEGER),
            new Field("pipeline_ms", MILLISECONDS),
            new Field("apply_changes_ms", MILLISECONDS));
    List<List<Long>> cells =
        measured.stream()
            .map(
                one ->
                    List.of(
                        (long) one.storedChanges(),
                        (long) batch,
                        micros(one.pipeline()),
                        micros(one.applyChanges())))
            .toList();
    return PrintedRows.of(fields, RowBatch.ofCells(fields.size(), cells), Formats.DEFAULT);
  }

  private static long micros(Duration time) {
    return time.toNanos() / 1000;
  }
}
