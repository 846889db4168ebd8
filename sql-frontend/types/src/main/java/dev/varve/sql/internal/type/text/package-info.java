/** Text as a sequence of code points, and binary strings. */
@NullMarked
package dev.varve.sql.internal.type.text;

import org.jspecify.annotations.NullMarked;
