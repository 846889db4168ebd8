/** What belongs to one session alone: its settings, its variables and the files that it may use. */
@NullMarked
package dev.varve.sql.internal.session.client;

import org.jspecify.annotations.NullMarked;
