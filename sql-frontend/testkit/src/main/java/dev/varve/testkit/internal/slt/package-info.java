/** The {@code .slt} test format: reading, running and reporting. */
@NullMarked
package dev.varve.testkit.internal.slt;

import org.jspecify.annotations.NullMarked;
