/**
 * Entries sorted by instant, one timeline for each key. Copies share all that they have not
 * changed, so keeping a past state and finding what has changed since are both cheap.
 */
@NullMarked
package dev.varve.engine.internal.timeline;

import org.jspecify.annotations.NullMarked;
