/** What the driver and the Calcite adapter share: finding a database by its URL. */
@NullMarked
package dev.varve.jdbc.internal;

import org.jspecify.annotations.NullMarked;
