/** Text laid out for a terminal, where a Japanese character is as wide as two Latin ones. */
@NullMarked
package dev.varve.sql.internal.display;

import org.jspecify.annotations.NullMarked;
