/** Change feeds: what the verifier generates, and what a counterexample is made of. */
@NullMarked
package dev.varve.testkit.feed;

import org.jspecify.annotations.NullMarked;
