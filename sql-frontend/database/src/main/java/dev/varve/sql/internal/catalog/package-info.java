/**
 * What exists, and under which name: databases, schemas and the objects in them. Everything here is
 * an immutable value, so a statement keeps the catalog that it began with, and a failed one has
 * nothing to undo.
 */
@NullMarked
package dev.varve.sql.internal.catalog;

import org.jspecify.annotations.NullMarked;
