/**
 * Columns of cells, and the rows that they make up. Storage and the SQL executor share these types,
 * so data crosses between them without conversion.
 *
 * <p>A <i>cell</i> is null, a <i>narrow</i> value that fits a {@code long}, or a <i>wide</i> value
 * held as an object. What a cell means is its column's business; this package only needs every
 * value to have one form, so that two cells are equal exactly when their values are.
 */
@NullMarked
package dev.varve.engine.internal.column;

import org.jspecify.annotations.NullMarked;
