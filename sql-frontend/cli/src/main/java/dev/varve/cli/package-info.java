/** The {@code varve} command: its entry point, and the list of its subcommands. */
@NullMarked
package dev.varve.cli;

import org.jspecify.annotations.NullMarked;
