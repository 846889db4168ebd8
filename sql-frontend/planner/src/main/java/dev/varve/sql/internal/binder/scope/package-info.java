/**
 * What resolving works with: typed terms, tables, and what a query inherits from the text around
 * it.
 */
@NullMarked
package dev.varve.sql.internal.binder.scope;

import org.jspecify.annotations.NullMarked;
