/**
 * Tests for SQL pipelines: a fresh {@link TestDatabase} for each test, and a {@link Pipeline}
 * verifier that searches for the rows that break one.
 */
@NullMarked
package dev.varve.testkit;

import org.jspecify.annotations.NullMarked;
