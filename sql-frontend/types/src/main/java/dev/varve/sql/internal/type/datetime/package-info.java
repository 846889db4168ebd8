/** Reading and printing dates and times, time zones, and the parts of a date. */
@NullMarked
package dev.varve.sql.internal.type.datetime;

import org.jspecify.annotations.NullMarked;
