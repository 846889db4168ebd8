package dev.varve.cli;

import dev.varve.cli.internal.check.CheckCommand;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.database.ClasspathCommand;
import dev.varve.cli.internal.database.RunCommand;
import dev.varve.cli.internal.database.ServeCommand;
import dev.varve.cli.internal.database.ShellCommand;
import dev.varve.cli.internal.history.HistoryCommand;
import dev.varve.cli.internal.testing.BenchCommand;
import dev.varve.cli.internal.testing.TestCommand;
import dev.varve.cli.internal.testing.VerifyCommand;
import dev.varve.sql.internal.error.Suggestions;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The list of subcommands, and the step from arguments to one of them. Only that one is built. */
final class Subcommands {
  private static final Map<String, Supplier<Subcommand>> ALL = new LinkedHashMap<>();

  static {
    ALL.put("run", RunCommand::new);
    ALL.put("shell", ShellCommand::new);
    ALL.put("history", HistoryCommand::new);
    ALL.put("check", CheckCommand::new);
    ALL.put("test", TestCommand::new);
    ALL.put("verify", VerifyCommand::new);
    ALL.put("bench", BenchCommand::new);
    ALL.put("serve", ServeCommand::new);
    ALL.put("classpath", ClasspathCommand::new);
  }

  private Subcommands() {}

  static ExitStatus dispatch(List<String> arguments, Console console) throws IOException {
    if (arguments.isEmpty()) {
      printOverview(console.err());
      return ExitStatus.BAD_INPUT;
    }
    List<String> rest = arguments.subList(1, arguments.size());
    switch (arguments.get(0)) {
      case "-h", "--help", "help" -> {
        if (!rest.isEmpty()) {
          return run(rest.get(0), List.of("--help"), console);
        }
        printOverview(console.out());
      }
      case "-V", "--version" -> console.out().println("varve " + version());
      default -> {
        return run(arguments.get(0), rest, console);
      }
    }
    return ExitStatus.OK;
  }

  private static ExitStatus run(String name, List<String> arguments, Console console)
      throws IOException {
    CommandLine parser = parser(name);
    try {
      parser.parseArgs(arguments.toArray(String[]::new));
    } catch (ParameterException e) {
      console.note("varve " + name + ": " + e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, console.err());
      console.note("See varve " + name + " --help.");
      return ExitStatus.BAD_INPUT;
    }
    if (parser.isUsageHelpRequested()) {
      parser.usage(console.out(), Ansi.OFF);
      return ExitStatus.OK;
    }
    Subcommand command = parser.getCommand();
    return command.run(console);
  }

  private static CommandLine parser(String name) {
    Supplier<Subcommand> command = ALL.get(name);
    if (command == null) {
      throw new BadInput(
          "There is no command '%s'.%s See varve --help.",
          name, Suggestions.didYouMean(name, ALL.keySet()));
    }
    CommandLine parser = new CommandLine(command.get());
    CommandSpec spec = parser.getCommandSpec().name("varve " + name);
    if (spec.findOption("--help") == null) {
      spec.addOption(
          OptionSpec.builder("-h", "--help")
              .usageHelp(true)
              .description("Show this help.")
              .build());
    }
    spec.usageMessage()
        .width(100)
        .longOptionsMaxWidth(28)
        .sortOptions(false)
        .sortSynopsis(false)
        .descriptionHeading("%n")
        .parameterListHeading("%n");
    return parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static void printOverview(PrintWriter out) {
    out.println("Usage: varve COMMAND [OPTIONS]");
    out.println();
    out.println("Keeps slowly changing dimensions in memory, and runs warehouse SQL over them.");
    out.println();
    for (String name : ALL.keySet()) {
      String[] description = parser(name).getCommandSpec().usageMessage().description();
      out.printf(Locale.ROOT, "  %-10s %s%n", name, description[0]);
    }
    out.println();
    out.println("varve COMMAND --help explains a command. varve --version prints the version.");
    out.println("Exit status: 0 fine, 1 a test or check found a fault, 2 bad input or usage.");
  }

  private static String version() {
    return Objects.requireNonNullElse(
        Main.class.getPackage().getImplementationVersion(), "(not packaged)");
  }
}
