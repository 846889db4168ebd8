/** What statements read and write, and what they do with each column, from their text alone. */
@NullMarked
package dev.varve.sql.internal.api.lineage;

import org.jspecify.annotations.NullMarked;
