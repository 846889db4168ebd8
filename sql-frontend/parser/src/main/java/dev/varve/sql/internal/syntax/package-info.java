/** The small parts that queries and statements share: names, types, options and points in time. */
@NullMarked
package dev.varve.sql.internal.syntax;

import org.jspecify.annotations.NullMarked;
