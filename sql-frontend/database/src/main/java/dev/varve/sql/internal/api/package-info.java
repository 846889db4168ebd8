/** The front door: opens instances on which every statement works. */
@NullMarked
package dev.varve.sql.internal.api;

import org.jspecify.annotations.NullMarked;
