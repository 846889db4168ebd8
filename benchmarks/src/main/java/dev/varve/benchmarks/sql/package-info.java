/** SQL through plain JDBC, beside H2 and DuckDB. */
@NullMarked
package dev.varve.benchmarks.sql;

import org.jspecify.annotations.NullMarked;
