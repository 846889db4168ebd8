/** Reads the options that dynamic tables and tasks keep: spans of time, cron, SET and UNSET. */
@NullMarked
package dev.varve.sql.internal.scheduler.option;

import org.jspecify.annotations.NullMarked;
