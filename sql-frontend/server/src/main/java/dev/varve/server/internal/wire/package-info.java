/** How Snowflake's protocol spells requests, values, results and errors in JSON. */
@NullMarked
package dev.varve.server.internal.wire;

import org.jspecify.annotations.NullMarked;
