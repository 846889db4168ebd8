package dev.varve.cli.internal.command;

import dev.varve.cli.internal.console.Console;
import dev.varve.sql.internal.file.FileErrors;
import dev.varve.sql.internal.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** Turns the file arguments of a command into files that can be read more than once. */
public final class Inputs {
  public static final String STANDARD_INPUT = "-";

  private Inputs() {}

  public static List<InputFile> of(List<String> arguments, Console console) {
    if (Collections.frequency(arguments, STANDARD_INPUT) > 1) {
      throw new BadInput("Standard input can be read only once, but - is given twice.");
    }
    return arguments.stream().map(argument -> of(argument, console)).toList();
  }

  private static InputFile of(String argument, Console console) {
    try {
      if (argument.equals(STANDARD_INPUT)) {
        return spool("standard input", console.in());
      }
      Path path = Path.of(argument);
      if (Files.isRegularFile(path) || Files.isDirectory(path)) {
        return InputFile.of(argument, path);
      }
      try (InputStream pipe = Files.newInputStream(path)) {
        return spool(argument, pipe);
      }
    } catch (IOException e) {
      throw FileErrors.cannot("read " + argument, e);
    }
  }

  /** Keeps a stream in a private file, which costs no heap and goes when the process ends. */
  private static InputFile spool(String name, InputStream in) throws IOException {
    Path copy = Files.createTempFile("varve-", ".input");
    copy.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(copy)) {
      in.transferTo(out);
    }
    return InputFile.of(name, copy);
  }
}
