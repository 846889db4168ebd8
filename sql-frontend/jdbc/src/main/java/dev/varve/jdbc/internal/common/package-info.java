/** What all objects of the driver share: their base classes, their errors and their version. */
@NullMarked
package dev.varve.jdbc.internal.common;

import org.jspecify.annotations.NullMarked;
