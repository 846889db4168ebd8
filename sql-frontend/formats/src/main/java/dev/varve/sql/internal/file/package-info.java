/** Files as text: finding the encoding of one that is read, and replacing one in a single step. */
@NullMarked
package dev.varve.sql.internal.file;

import org.jspecify.annotations.NullMarked;
