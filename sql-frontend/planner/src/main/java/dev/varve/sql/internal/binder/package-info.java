/**
 * Settles what every name means and what type every expression has, by Snowflake's rules, and hands
 * each SELECT block to Calcite with its stars expanded and its names fully qualified.
 */
@NullMarked
package dev.varve.sql.internal.binder;

import org.jspecify.annotations.NullMarked;
