package dev.varve.sql.internal.execution;

/**
 * A hole in a plan that an enclosing operator fills with rows before each run of it: the outer
 * values of a correlated subquery, or the last step of a recursion. It is known by its identity.
 */
public final class Correlation {}
