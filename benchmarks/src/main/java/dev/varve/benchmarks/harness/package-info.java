/** Runs a JMH benchmark for Varve and for a peer, checks that they agree, and gives the ratio. */
@NullMarked
package dev.varve.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
