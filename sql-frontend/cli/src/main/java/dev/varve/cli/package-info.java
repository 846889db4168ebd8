/** The {@code varve} command: one class for each subcommand, and the plumbing that they share. */
@NullMarked
package dev.varve.cli;

import org.jspecify.annotations.NullMarked;
