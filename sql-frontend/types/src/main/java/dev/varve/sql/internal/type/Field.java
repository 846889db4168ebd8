package dev.varve.sql.internal.type;

/** A named, typed column of a table or a result. */
public record Field(String name, SqlType type) {}
