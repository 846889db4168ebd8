/**
 * Whole tables in memory with their columns found by name, and the keys and periods in them.
 * Snapshots and audits work on these.
 */
@NullMarked
package dev.varve.sql.internal.snapshot.sheet;

import org.jspecify.annotations.NullMarked;
