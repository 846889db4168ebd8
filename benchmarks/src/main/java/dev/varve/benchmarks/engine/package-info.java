/** The Java API of histories, beside what a programmer would otherwise build from collections. */
@NullMarked
package dev.varve.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
