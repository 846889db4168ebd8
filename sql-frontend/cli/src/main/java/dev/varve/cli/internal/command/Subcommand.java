package dev.varve.cli.internal.command;

import dev.varve.cli.internal.console.Console;
import java.io.IOException;

/**
 * One job of the command line. A class declares its help and options with picocli's annotations,
 * and has an entry in the list of subcommands.
 */
public interface Subcommand {
  /**
   * Does the job. The caller reports whatever is thrown, so bad input needs no more than a {@link
   * BadInput}, an SQL error or an {@link IOException}.
   */
  ExitStatus run(Console console) throws IOException;
}
