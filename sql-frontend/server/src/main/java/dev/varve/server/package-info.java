/** Serves a Varve database to dbt and Snowflake's own drivers. */
@NullMarked
package dev.varve.server;

import org.jspecify.annotations.NullMarked;
