/** The search for a feed on which a pipeline disagrees with the engine, and its report. */
@NullMarked
package dev.varve.testkit.internal.verify;

import org.jspecify.annotations.NullMarked;
