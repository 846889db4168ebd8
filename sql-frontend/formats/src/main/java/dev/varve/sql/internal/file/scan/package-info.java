/** Reads each format into raw cells, and finds the table between a title and a footer. */
@NullMarked
package dev.varve.sql.internal.file.scan;

import org.jspecify.annotations.NullMarked;
