/**
 * Transactions over rows and catalog together. A statement joins a {@code UnitOfWork} by the rules
 * of {@code Transactions}, and each attempt at it is a {@code StatementAttempt}.
 */
@NullMarked
package dev.varve.sql.internal.session.transaction;

import org.jspecify.annotations.NullMarked;
