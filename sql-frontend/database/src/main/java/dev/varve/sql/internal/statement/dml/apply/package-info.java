/** APPLY CHANGES and APPLY SNAPSHOT, which feed a history with observations. */
@NullMarked
package dev.varve.sql.internal.statement.dml.apply;

import org.jspecify.annotations.NullMarked;
