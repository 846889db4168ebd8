/** Dynamic tables: their statements, their chains and schedules, and the history of refreshes. */
@NullMarked
package dev.varve.sql.internal.dynamic;

import org.jspecify.annotations.NullMarked;
