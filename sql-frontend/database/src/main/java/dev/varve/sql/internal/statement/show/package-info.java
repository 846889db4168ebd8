/** SHOW, DESCRIBE and INFORMATION_SCHEMA: the catalog as rows. */
@NullMarked
package dev.varve.sql.internal.statement.show;

import org.jspecify.annotations.NullMarked;
