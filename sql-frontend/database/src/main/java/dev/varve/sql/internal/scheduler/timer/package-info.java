/** Runs work when it falls due, on the thread of a statement, and remembers the runs. */
@NullMarked
package dev.varve.sql.internal.scheduler.timer;

import org.jspecify.annotations.NullMarked;
