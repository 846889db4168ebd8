/**
 * What every subcommand is made of: its contract, its failures, and the arguments that several
 * take.
 */
@NullMarked
package dev.varve.cli.internal.command;

import org.jspecify.annotations.NullMarked;
