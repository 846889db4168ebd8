/**
 * What binding works with: typed expressions, tables, and what a query inherits from its context.
 */
@NullMarked
package dev.varve.sql.internal.binder.scope;

import org.jspecify.annotations.NullMarked;
