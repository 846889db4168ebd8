/** What one run of a dbt snapshot does, worked out once for both SQL and the Java API. */
@NullMarked
package dev.varve.engine.internal.snapshot;

import org.jspecify.annotations.NullMarked;
