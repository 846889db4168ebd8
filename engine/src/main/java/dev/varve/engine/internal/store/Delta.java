package dev.varve.engine.internal.store;

/**
 * What separates two states of a table. An updated row is on both sides, under one identity. So may
 * be a row that did not change at all: {@link Changes} leaves it out.
 */
public record Delta(Images removed, Images added) {}
