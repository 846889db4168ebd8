/** Identifiers and qualified names. */
@NullMarked
package dev.varve.sql.internal.name;

import org.jspecify.annotations.NullMarked;
