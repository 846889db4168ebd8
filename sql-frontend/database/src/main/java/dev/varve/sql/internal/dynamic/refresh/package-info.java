/** What a dynamic table is, and how one refresh changes its rows within one transaction. */
@NullMarked
package dev.varve.sql.internal.dynamic.refresh;

import org.jspecify.annotations.NullMarked;
