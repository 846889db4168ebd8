/** Files as bytes and text: reading one any number of times, and replacing one in a single step. */
@NullMarked
package dev.varve.sql.internal.file;

import org.jspecify.annotations.NullMarked;
