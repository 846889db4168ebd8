package dev.varve.cli.internal.dbt;

import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.search.Verification;
import java.util.Optional;

/**
 * What came of one model.
 *
 * @param confirmed the most ordinary failure, as dbt itself gave it
 */
record ModelVerdict(String model, Verification verification, Optional<Failure> confirmed) {}
