/** The front door: opens instances on which every statement works. */
@NullMarked
package dev.varve.sql.internal.runtime;

import org.jspecify.annotations.NullMarked;
