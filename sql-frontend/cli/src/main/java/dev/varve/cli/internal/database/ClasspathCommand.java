package dev.varve.cli.internal.database;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import java.io.File;
import picocli.CommandLine.Command;

@Command(
    description = {
      "Prints the class path that holds the JDBC driver.",
      "",
      "  java -cp \"$(varve classpath)\" MyProgram.java"
    })
public final class ClasspathCommand implements Subcommand {
  @Override
  public ExitStatus run(Console console) {
    String path =
        Splitter.on(File.pathSeparatorChar)
            .splitToStream(System.getProperty("java.class.path"))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(joining(File.pathSeparator));
    console.out().println(path);
    return ExitStatus.OK;
  }
}
