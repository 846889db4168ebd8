/** What statements give: rows with their fields, counts, and the kind of the statement. */
@NullMarked
package dev.varve.sql.internal.session.result;

import org.jspecify.annotations.NullMarked;
