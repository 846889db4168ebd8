/** A user's pipeline: its description, and how it is inspected, fed and read through JDBC. */
@NullMarked
package dev.varve.testkit.internal.pipeline;

import org.jspecify.annotations.NullMarked;
