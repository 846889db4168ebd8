/** The SQL types: how their values are held in cells, compared, and converted into one another. */
@NullMarked
package dev.varve.sql.internal.type;

import org.jspecify.annotations.NullMarked;
