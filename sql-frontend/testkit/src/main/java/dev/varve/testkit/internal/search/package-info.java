/** Looks for the smallest feeds that break a pipeline. */
@NullMarked
package dev.varve.testkit.internal.search;

import org.jspecify.annotations.NullMarked;
