/** Data files read as one table, and the options that say how. */
@NullMarked
package dev.varve.cli.internal.files;

import org.jspecify.annotations.NullMarked;
