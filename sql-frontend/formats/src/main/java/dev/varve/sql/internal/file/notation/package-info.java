/** The ways in which people write dates and numbers. */
@NullMarked
package dev.varve.sql.internal.file.notation;

import org.jspecify.annotations.NullMarked;
