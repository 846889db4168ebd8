package dev.varve.engine.internal.store;

import java.time.Instant;

/** A commit. Numbers rise by one from 1, and times never fall. */
public record Commit(long number, Instant time) {}
