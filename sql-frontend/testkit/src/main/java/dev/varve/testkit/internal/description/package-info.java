/** What a user says about a pipeline, in a file, in options or in Java. Any part may be missing. */
@NullMarked
package dev.varve.testkit.internal.description;

import org.jspecify.annotations.NullMarked;
