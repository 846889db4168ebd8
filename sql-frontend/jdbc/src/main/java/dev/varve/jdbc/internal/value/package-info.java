/** How SQL types and values look from Java. */
@NullMarked
package dev.varve.jdbc.internal.value;

import org.jspecify.annotations.NullMarked;
