/** Turns SQL text into statements. */
@NullMarked
package dev.varve.sql.internal.parser;

import org.jspecify.annotations.NullMarked;
