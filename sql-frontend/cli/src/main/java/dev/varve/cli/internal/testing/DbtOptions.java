package dev.varve.cli.internal.testing;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.dbt.DbtRequest;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.search.Effort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only a dbt project takes. */
final class DbtOptions {
  @Option(
      names = "--select",
      paramLabel = "MODEL",
      description =
          "For dbt: the models to verify, in dbt's syntax. The default is every incremental model, snapshot and dynamic table.")
  List<String> selectors = new ArrayList<>();

  @Option(names = "--vars", paramLabel = "YAML", description = "For dbt: the project's variables.")
  @Nullable String vars;

  @Option(
      names = "--init",
      paramLabel = "FILE.sql",
      description = "For dbt: SQL that creates sources.")
  List<Path> init = new ArrayList<>();

  DbtRequest request(Path folder, PipelineOptions options, Effort effort) {
    SqlScript script =
        init.stream()
            .map(file -> SqlScript.of(file.toString(), InputFile.of(file).text()))
            .reduce(SqlScript.EMPTY, SqlScript::then);
    return new DbtRequest(folder, selectors, vars, script, options::applyTo, effort);
  }

  void requireNone() {
    if (!selectors.isEmpty() || vars != null || !init.isEmpty()) {
      throw new BadInput("--select, --vars and --init need the folder of a dbt project.");
    }
  }
}
