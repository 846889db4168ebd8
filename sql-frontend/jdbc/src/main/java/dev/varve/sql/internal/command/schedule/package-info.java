/** Dynamic tables, tasks and the manual clock. */
@NullMarked
package dev.varve.sql.internal.command.schedule;

import org.jspecify.annotations.NullMarked;
