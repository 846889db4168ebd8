package dev.varve.cli.internal.testing;

import com.google.common.io.MoreFiles;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.dbt.DbtRequest;
import dev.varve.cli.internal.dbt.ProjectVerdict;
import dev.varve.cli.internal.dbt.ProjectVerifier;
import dev.varve.cli.internal.timeline.Page;
import dev.varve.sql.internal.file.OutputFile;
import dev.varve.testkit.internal.description.PipelineFile;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.infer.PipelineReader;
import dev.varve.testkit.internal.report.DescriptionWriter;
import dev.varve.testkit.internal.report.JsonReport;
import dev.varve.testkit.internal.report.PageReport;
import dev.varve.testkit.internal.report.SavedTest;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.search.Effort;
import dev.varve.testkit.internal.search.Verification;
import dev.varve.testkit.internal.slt.JunitReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Searches for the rows that break your SCD pipeline.",
      "It works out the pipeline's sources, target and conventions from its SQL, tries every small feed"
          + " of changes and many random ones, and shows the fewest rows that give a wrong history.",
      "",
      "  varve verify examples/pipelines/customers.sql --save bug.slt",
      "  varve verify my_dbt_project --select dim_customer"
    })
public final class VerifyCommand implements Subcommand {
  enum ReportFormat {
    TEXT,
    JSON
  }

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "SQL scripts in the order in which they run, one pipeline file, or the folder of a dbt project.")
  List<Path> files = new ArrayList<>();

  @Mixin PipelineOptions options = new PipelineOptions();

  @Mixin DbtOptions dbt = new DbtOptions();

  @Option(names = "--describe", description = "Only print what was worked out, as a pipeline file.")
  boolean describe;

  @Option(
      names = "--exhaustive",
      paramLabel = "N",
      description = "Try every feed of up to N changes. The default is ${DEFAULT-VALUE}.")
  int bound = Effort.DEFAULT_BOUND;

  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "How many random feeds to try. The default is ${DEFAULT-VALUE}.")
  int trials = Effort.DEFAULT_TRIALS;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Repeat the run that printed this seed.")
  long seed = Effort.anySeed();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text, the default, or json.")
  ReportFormat format = ReportFormat.TEXT;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  @Nullable Path junit;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a web page that shows each failure batch by batch.")
  @Nullable Path html;

  @Option(
      names = "--save",
      paramLabel = "FILE.slt",
      description = "Write a failure as a test for varve test.")
  @Nullable Path save;

  @Override
  public ExitStatus run(Console console) throws IOException {
    Effort effort = new Effort(seed, trials, bound);
    if (files.size() == 1 && Files.isDirectory(files.get(0))) {
      return verifyProject(dbt.request(files.get(0), options, effort), console);
    }
    dbt.requireNone();
    PipelineSpec spec = options.applyTo(PipelineFile.read(files));
    requireOtherFile("--save", save, spec);
    requireOtherFile("--junit", junit, spec);
    requireOtherFile("--html", html, spec);
    if (describe) {
      DescriptionWriter.yaml(spec, PipelineReader.read(spec))
          .lines()
          .forEach(console.out()::println);
      return ExitStatus.OK;
    }
    ScriptVerdicts verdicts =
        ScriptVerdicts.of(PipelineReader.readEach(spec), effort, console::note);
    Verification verification = verdicts.worst();
    String report =
        format == ReportFormat.JSON ? verdicts.json().toPrettyString() : verdicts.text();
    report.lines().forEach(console.out()::println);
    if (junit != null) {
      OutputFile.write(junit, xml -> JunitReport.write("varve verify", verdicts.cases(), xml));
    }
    if (html != null) {
      Page.VERIFY.write(html, json -> json.writeTree(PageReport.of(verification)));
    }
    if (verification.passed()) {
      return ExitStatus.OK;
    }
    if (save != null) {
      save(
          SavedTest.text(verification.rig(), verification.findings().get(0).failure()),
          save,
          console);
    }
    return ExitStatus.FAULT_FOUND;
  }

  private ExitStatus verifyProject(DbtRequest request, Console console) throws IOException {
    PipelineSpec init = PipelineSpec.of(request.init(), Places.NONE);
    requireOtherFile("--save", save, init);
    requireOtherFile("--junit", junit, init);
    requireOtherFile("--html", html, init);
    try (ProjectVerifier verifier = ProjectVerifier.open(request, console::note)) {
      if (describe) {
        verifier.describe().lines().forEach(console.out()::println);
        return ExitStatus.OK;
      }
      ProjectVerdict verdict = verifier.verify();
      String report =
          format == ReportFormat.JSON
              ? verdict.json(JsonReport::of).toPrettyString()
              : verdict.text();
      report.lines().forEach(console.out()::println);
      if (junit != null) {
        OutputFile.write(junit, xml -> JunitReport.write("varve verify", verdict.cases(), xml));
      }
      if (html != null) {
        Page.VERIFY.write(html, json -> json.writeTree(verdict.json(PageReport::of)));
      }
      if (save != null && verdict.status() == ExitStatus.FAULT_FOUND) {
        save(verifier.test(verdict, save), save, console);
      }
      return verdict.status();
    }
  }

  private static void save(String test, Path file, Console console) throws IOException {
    MoreFiles.createParentDirectories(file);
    OutputFile.write(file, writer -> writer.write(test));
    console.note("Saved as a test. Run it with: varve test " + file);
  }

  private void requireOtherFile(String option, @Nullable Path output, PipelineSpec spec)
      throws IOException {
    if (output == null || !Files.exists(output)) {
      return;
    }
    SqlScript step = Optional.ofNullable(spec.step()).flatMap(Step::script).orElse(SqlScript.EMPTY);
    Stream<Path> named = spec.setup().then(step).parts().stream().map(part -> Path.of(part.file()));
    for (Path input : Stream.concat(files.stream(), named).distinct().toList()) {
      if (Files.isSameFile(output, input)) {
        throw new BadInput("%s would overwrite the pipeline. Name another file.", option);
      }
    }
  }
}
