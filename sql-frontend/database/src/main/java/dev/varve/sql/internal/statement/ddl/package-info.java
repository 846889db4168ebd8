/** The statements that create, change and drop objects. */
@NullMarked
package dev.varve.sql.internal.statement.ddl;

import org.jspecify.annotations.NullMarked;
