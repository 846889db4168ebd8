/**
 * Running statements: an {@link dev.varve.sql.internal.session.Instance} holds the data, a {@link
 * dev.varve.sql.internal.session.Session} one client's state and transaction, and a {@link
 * dev.varve.sql.internal.session.StatementContext} is all that a command sees of both.
 */
@NullMarked
package dev.varve.sql.internal.session;

import org.jspecify.annotations.NullMarked;
