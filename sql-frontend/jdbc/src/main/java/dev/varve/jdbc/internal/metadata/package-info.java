/** {@link java.sql.DatabaseMetaData}: what Varve can do, and what its catalog holds. */
@NullMarked
package dev.varve.jdbc.internal.metadata;

import org.jspecify.annotations.NullMarked;
