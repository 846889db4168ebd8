/** Verifies a dbt project: real dbt compiles it, and its statements are recorded and replayed. */
@NullMarked
package dev.varve.cli.internal.dbt;

import org.jspecify.annotations.NullMarked;
