/** CHECK HISTORY: finds the faults of any table that is meant to be a history. */
@NullMarked
package dev.varve.sql.internal.snapshot.audit;

import org.jspecify.annotations.NullMarked;
