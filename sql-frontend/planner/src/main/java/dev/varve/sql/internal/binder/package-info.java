/**
 * Turns a syntax tree into a logical plan. It settles what each name means and what type each
 * expression has, by Snowflake's rules, and checks grouping.
 */
@NullMarked
package dev.varve.sql.internal.binder;

import org.jspecify.annotations.NullMarked;
