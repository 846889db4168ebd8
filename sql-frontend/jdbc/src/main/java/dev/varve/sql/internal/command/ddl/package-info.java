/** The statements that create, change and drop objects. */
@NullMarked
package dev.varve.sql.internal.command.ddl;

import org.jspecify.annotations.NullMarked;
