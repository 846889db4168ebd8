/** dbt snapshots, and the audit of any history. */
@NullMarked
package dev.varve.sql.internal.command.snapshot;

import org.jspecify.annotations.NullMarked;
