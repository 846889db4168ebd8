package dev.varve.cli.internal.testing;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import dev.varve.sql.internal.file.OutputFile;
import dev.varve.testkit.internal.pipeline.PipelineFile;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.verify.SavedTest;
import dev.varve.testkit.internal.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Searches for the rows that break your SCD pipeline.",
      "It feeds the pipeline random changes, compares the target with Varve's own history after every"
          + " batch, and shrinks a failure to the few rows that cause it.",
      "",
      "  varve verify examples/pipelines/customers.yml --save bug.slt"
    })
public final class VerifyCommand implements Subcommand {
  @Parameters(paramLabel = "PIPELINE.yml", description = "The set-up, step, source and target.")
  Path file = Path.of("");

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Repeat the run that printed this seed.")
  long seed = Verifier.anySeed();

  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "How many feeds to try. The default is ${DEFAULT-VALUE}.")
  int trials = Verifier.DEFAULT_TRIALS;

  @Option(
      names = "--save",
      paramLabel = "FILE.slt",
      description = "Write a failure as a test for varve test.")
  @Nullable Path save;

  @Override
  public ExitStatus run(Console console) throws IOException {
    Rig rig = Rig.of(PipelineFile.read(file));
    if (save != null && Files.exists(save) && Files.isSameFile(save, file)) {
      throw new BadInput("--save would overwrite the pipeline. Name another file.");
    }
    Verifier.Outcome outcome = Verifier.verify(rig, seed, trials);
    outcome.report().lines().forEach(console.out()::println);
    if (outcome.failure().isEmpty()) {
      return ExitStatus.OK;
    }
    if (save != null) {
      String test = SavedTest.text(rig, outcome.failure().get());
      OutputFile.write(save, writer -> writer.write(test));
      console.note("Saved as a test. Run it with: varve test " + save);
    }
    return ExitStatus.FAULT_FOUND;
  }
}
