/** Scripting blocks and stored procedures: variables, branches and handlers around statements. */
@NullMarked
package dev.varve.sql.internal.scripting;

import org.jspecify.annotations.NullMarked;
