/** The subcommands that give access to a database: run, shell, serve and classpath. */
@NullMarked
package dev.varve.cli.internal.database;

import org.jspecify.annotations.NullMarked;
