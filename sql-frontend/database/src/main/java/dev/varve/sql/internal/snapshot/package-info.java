/**
 * dbt snapshots and their repairs. A snapshot is a plain table whose role holds its query and its
 * options; as in dbt there is no other state, so a run believes whatever rows it finds.
 */
@NullMarked
package dev.varve.sql.internal.snapshot;

import org.jspecify.annotations.NullMarked;
