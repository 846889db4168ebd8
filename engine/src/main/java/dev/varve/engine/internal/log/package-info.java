/** The compact log of changes that tables and histories rebuild their past from. */
@NullMarked
package dev.varve.engine.internal.log;

import org.jspecify.annotations.NullMarked;
