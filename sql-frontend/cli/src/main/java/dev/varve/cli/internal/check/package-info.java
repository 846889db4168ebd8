/** {@code varve check}: CHECK HISTORY on an exported table. */
@NullMarked
package dev.varve.cli.internal.check;

import org.jspecify.annotations.NullMarked;
