/** Files in SQL: COPY INTO and the functions that read them. */
@NullMarked
package dev.varve.sql.internal.statement.copy;

import org.jspecify.annotations.NullMarked;
