/** Splits CSV and JSON into rows of text, and finds a table's header and delimiter. */
@NullMarked
package dev.varve.sql.internal.file.scan;

import org.jspecify.annotations.NullMarked;
