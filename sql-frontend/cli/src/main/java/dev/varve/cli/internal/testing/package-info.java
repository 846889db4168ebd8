/** The subcommands over the test kit: test, verify and bench. */
@NullMarked
package dev.varve.cli.internal.testing;

import org.jspecify.annotations.NullMarked;
