/** Pipes, which load staged files by the database's clock. */
@NullMarked
package dev.varve.sql.internal.scheduler.pipe;

import org.jspecify.annotations.NullMarked;
