/**
 * Queries that Varve could run, but that Snowflake documents as errors. The checks read syntax
 * trees, and each message gives a form that works.
 */
@NullMarked
package dev.varve.sql.internal.binder.restriction;

import org.jspecify.annotations.NullMarked;
