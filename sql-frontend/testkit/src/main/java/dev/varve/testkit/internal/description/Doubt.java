package dev.varve.testkit.internal.description;

import dev.varve.testkit.internal.script.InvalidInput;

/**
 * Why a pipeline must not pass as it was read, although a failure counts.
 *
 * @param refusal what is thrown in the place of a pass
 */
public record Doubt(String sentence, InvalidInput refusal) {}
