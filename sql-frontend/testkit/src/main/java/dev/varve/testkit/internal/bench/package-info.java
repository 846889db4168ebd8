/** Times a pipeline on growing tables, beside APPLY CHANGES. */
@NullMarked
package dev.varve.testkit.internal.bench;

import org.jspecify.annotations.NullMarked;
