/** Works out what a description leaves unsaid, from the SQL and from small experiments. */
@NullMarked
package dev.varve.testkit.internal.infer;

import org.jspecify.annotations.NullMarked;
