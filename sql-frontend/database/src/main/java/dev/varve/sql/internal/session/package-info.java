/**
 * Running statements: an {@link dev.varve.sql.internal.session.Instance} holds the data, a {@link
 * dev.varve.sql.internal.session.Session} one client's state and transaction, and a {@link
 * dev.varve.sql.internal.session.StatementContext} is all that a command sees of both.
 *
 * <p>{@code Dispatcher} hands each statement to its {@code Command}. The packages below hold the
 * parts, each of which uses only those after it: {@code write}, {@code read}, {@code transaction},
 * {@code shared}, {@code client} and {@code result}.
 */
@NullMarked
package dev.varve.sql.internal.session;

import org.jspecify.annotations.NullMarked;
