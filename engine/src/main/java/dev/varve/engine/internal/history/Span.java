package dev.varve.engine.internal.history;

import dev.varve.engine.internal.timeline.Timeline;

/** The instants {@code t} with {@code from <= t < to}. */
record Span(long from, long to) {
  static final Span ALWAYS = new Span(Long.MIN_VALUE, Timeline.OPEN);
}
