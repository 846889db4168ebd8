/** A connection, which is one session. */
@NullMarked
package dev.varve.jdbc.internal.connection;

import org.jspecify.annotations.NullMarked;
