/** The values that pass between a client and its session. */
@NullMarked
package dev.varve.sql.internal.api.value;

import org.jspecify.annotations.NullMarked;
