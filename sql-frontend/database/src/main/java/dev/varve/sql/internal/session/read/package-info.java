/** What a statement reads: the objects behind its names, their past, their changes and streams. */
@NullMarked
package dev.varve.sql.internal.session.read;

import org.jspecify.annotations.NullMarked;
