/**
 * The only way in for the driver, the server, the adapter and the command line. A client opens a
 * {@code Database}, connects, and runs SQL through its {@code ClientSession}.
 */
@NullMarked
package dev.varve.sql.internal.api;

import org.jspecify.annotations.NullMarked;
