/** Writes a verdict for a person, for a program and as a test. */
@NullMarked
package dev.varve.testkit.internal.report;

import org.jspecify.annotations.NullMarked;
