/** The HTTP listener, its guards, and the clients that have logged in. */
@NullMarked
package dev.varve.server.internal;

import org.jspecify.annotations.NullMarked;
