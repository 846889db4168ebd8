/** The standard streams and the terminal behind them, and the ways to print rows there. */
@NullMarked
package dev.varve.cli.internal.console;

import org.jspecify.annotations.NullMarked;
