/** Semi-structured values: their order, their JSON form, and paths into them. */
@NullMarked
package dev.varve.sql.internal.type.variant;

import org.jspecify.annotations.NullMarked;
