/** Runs a pipeline: delivers batches to its sources, runs its step and reads its target. */
@NullMarked
package dev.varve.testkit.internal.run;

import org.jspecify.annotations.NullMarked;
