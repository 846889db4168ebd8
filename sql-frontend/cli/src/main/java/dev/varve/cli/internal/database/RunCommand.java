package dev.varve.cli.internal.database;

import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.Inputs;
import dev.varve.cli.internal.command.OutputOptions;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.files.FileOptions;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.TextFile;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Runs SQL scripts and prints their results.",
      "The scripts share one fresh database, and stop at the first statement that fails.",
      "",
      "  varve run schema.sql load.sql",
      "  echo \"SELECT * FROM read_csv('prices.csv')\" | varve run --format json -"
    })
public final class RunCommand implements Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A script, or - for standard input.")
  List<String> files = new ArrayList<>();

  @Mixin ClockOption clock = new ClockOption();
  @Mixin OutputOptions output = new OutputOptions();

  @Option(
      names = {"-v", "--verbose"},
      description = "Report what every statement did, on standard error.")
  boolean verbose;

  @Option(
      names = {"-k", "--keep-going"},
      description =
          "Go on after a failure. At the end, list Varve's gaps apart from the script's own errors.")
  boolean keepGoing;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of the scripts, such as windows-1252. The default is UTF-8.")
  @Nullable String encoding;

  /** Whether the arguments are only files, so that no option parser needs to be started. */
  public static boolean areFiles(List<String> arguments) {
    for (String argument : arguments) {
      if (argument.startsWith("-") && !argument.equals(Inputs.STANDARD_INPUT)) {
        return false;
      }
    }
    return true;
  }

  public static RunCommand of(List<String> files) {
    RunCommand command = new RunCommand();
    command.files = files;
    return command;
  }

  @Override
  public ExitStatus run(Console console) throws IOException {
    List<InputFile> inputs = Inputs.of(files, console);
    List<String> scripts = new ArrayList<>();
    ReadOptions reading = ReadOptions.none(FileOptions::spell);
    reading = encoding == null ? reading : reading.with(ReadOption.ENCODING, encoding);
    for (InputFile input : inputs) {
      scripts.add(TextFile.of(input, reading.encoding(), reading.encodingAdvice()).read());
    }
    try (ClientSession session = clock.open().connect()) {
      ScriptRunner runner = new ScriptRunner(session, console, output, verbose);
      FailureList failures = keepGoing ? runner.keepGoing() : new FailureList();
      for (int i = 0; i < scripts.size(); i++) {
        if (!runner.run(inputs.get(i).name(), scripts.get(i), 1)) {
          return ExitStatus.BAD_INPUT;
        }
      }
      if (keepGoing) {
        failures.print(console);
      }
      return failures.isEmpty() ? ExitStatus.OK : ExitStatus.BAD_INPUT;
    }
  }
}
