/**
 * Running statements: an {@link dev.varve.sql.internal.session.Instance} holds the data, a {@link
 * dev.varve.sql.internal.session.Session} one client's state and transaction, and a {@link
 * dev.varve.sql.internal.session.StatementContext} is all that a command sees of both.
 *
 * <p>A statement goes from {@code Dispatcher} through {@code Transactions} into a {@code
 * UnitOfWork}, and each attempt at it is a {@code Run}. Its command reads through {@code Names},
 * {@code Relations}, {@code Past} and {@code Streams}, and writes through {@code TableWriter} and
 * {@code CatalogEditor}. They share one package so that a command cannot reach the run, and with it
 * the locks and the commit, except through them.
 */
@NullMarked
package dev.varve.sql.internal.session;

import org.jspecify.annotations.NullMarked;
