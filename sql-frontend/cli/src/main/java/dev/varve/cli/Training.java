package dev.varve.cli;

import dev.varve.cli.internal.console.Console;
import java.nio.file.Path;
import java.util.List;

/** Runs typical commands in one JVM, so that the launcher can archive the classes they load. */
final class Training {
  private Training() {}

  /** The argument is the launcher's folder. */
  public static void main(String[] arguments) {
    Console console = Console.system();
    commands(Path.of(arguments[0])).forEach(command -> Main.run(command, console));
    System.exit(0);
  }

  static List<List<String>> commands(Path folder) {
    String script = folder.resolve("training.sql").toString();
    String changes = folder.resolve("training.csv").toString();
    String pipeline = folder.resolve("training-pipeline.sql").toString();
    return List.of(
        List.of("run", "--format", "table", script),
        List.of("history", changes, "--key", "id", "--time", "at", "--format", "csv"),
        List.of("verify", pipeline, "--seed", "1", "--trials", "10", "--exhaustive", "1"));
  }
}
