/** Result sets. Each class of the hierarchy implements one part of that large interface. */
@NullMarked
package dev.varve.jdbc.internal.result;

import org.jspecify.annotations.NullMarked;
