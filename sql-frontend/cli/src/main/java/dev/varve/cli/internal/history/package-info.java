/** {@code varve history}: files of changes or of snapshots in, a type 2 history out. */
@NullMarked
package dev.varve.cli.internal.history;

import org.jspecify.annotations.NullMarked;
