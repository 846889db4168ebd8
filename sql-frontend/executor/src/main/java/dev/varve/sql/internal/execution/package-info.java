/**
 * What a running plan needs from outside: tables, variables and the clock. A plan holds none of
 * these itself, so one plan serves any number of databases and threads.
 */
@NullMarked
package dev.varve.sql.internal.execution;

import org.jspecify.annotations.NullMarked;
