package dev.varve.cli.internal.testing;

import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.dbt.SavedDbtSteps;
import dev.varve.sql.internal.file.OutputFile;
import dev.varve.testkit.internal.slt.JunitReport;
import dev.varve.testkit.internal.slt.SltFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Runs .slt test files: SQL with its expected results.",
      "Each file gets a fresh database whose manual clock reads 2026-01-01 00:00:00.",
      "",
      "  varve test tests/ --junit report.xml"
    })
public final class TestCommand implements Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A test file, or a folder to search for .slt files.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  @Nullable Path junit;

  @Override
  public ExitStatus run(Console console) {
    Map<Path, SltFile> files = new LinkedHashMap<>();
    paths.forEach(path -> SltFile.find(path).forEach(file -> files.put(file, SltFile.read(file))));
    try (SavedDbtSteps steps = new SavedDbtSteps()) {
      return run(files, steps, console);
    }
  }

  private ExitStatus run(Map<Path, SltFile> files, SavedDbtSteps steps, Console console) {
    PrintWriter out = console.out();
    List<SltFile.Result> results = new ArrayList<>();
    int records = 0;
    int failed = 0;
    for (Map.Entry<Path, SltFile> file : files.entrySet()) {
      SltFile.Result result = file.getValue().run(body -> steps.of(file.getKey(), body));
      results.add(result);
      records += result.records();
      failed += result.failures().size();
      out.println((result.failures().isEmpty() ? "ok      " : "FAILED  ") + result.name());
      for (String failure : result.failures()) {
        out.println();
        failure.lines().forEach(out::println);
      }
      if (!result.failures().isEmpty()) {
        out.println();
      }
      out.flush();
    }
    out.println((records - failed) + " passed, " + failed + " failed");
    if (junit != null) {
      OutputFile.write(
          junit,
          writer ->
              JunitReport.write(
                  "varve test", results.stream().map(JunitReport.Case::of).toList(), writer));
    }
    return failed == 0 ? ExitStatus.OK : ExitStatus.FAULT_FOUND;
  }
}
