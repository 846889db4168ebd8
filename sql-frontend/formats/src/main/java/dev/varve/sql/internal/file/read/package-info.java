/**
 * Gives each column one type across all the files of a run. A cell that does not fit is read as its
 * clean twin where that is certain. Otherwise the error names its place and the option to set.
 */
@NullMarked
package dev.varve.sql.internal.file.read;

import org.jspecify.annotations.NullMarked;
