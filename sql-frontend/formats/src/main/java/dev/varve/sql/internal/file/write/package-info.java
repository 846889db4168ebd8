/** Writes rows as CSV or JSON, spelled so that reading them gives the same values. */
@NullMarked
package dev.varve.sql.internal.file.write;

import org.jspecify.annotations.NullMarked;
