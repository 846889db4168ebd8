/** The cells of a file as they were written, before any type is chosen. */
@NullMarked
package dev.varve.sql.internal.file.raw;

import org.jspecify.annotations.NullMarked;
