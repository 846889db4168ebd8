/** What a catalog holds about loading, outside its schemas. All of it is immutable. */
@NullMarked
package dev.varve.sql.internal.catalog.stage;

import org.jspecify.annotations.NullMarked;
