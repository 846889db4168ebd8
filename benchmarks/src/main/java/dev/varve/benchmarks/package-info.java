/** The command that runs the benchmark suites, and the list of those suites. */
@NullMarked
package dev.varve.benchmarks;

import org.jspecify.annotations.NullMarked;
