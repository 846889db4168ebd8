package dev.varve.engine.internal.rules;

/**
 * The choices that a history makes once.
 *
 * @param lastTieWins whether a later batch overrides a tied observation, rather than conflicting
 * @param keepsRepeats whether every observation starts a version, even with an unchanged value
 * @param inherits whether an observation's blanks take the value just before it in valid time
 */
public record Policy(boolean lastTieWins, boolean keepsRepeats, boolean inherits) {}
