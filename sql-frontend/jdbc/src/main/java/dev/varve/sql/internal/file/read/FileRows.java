package dev.varve.sql.internal.file.read;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.Rows;

/** The cells read from a file, and for each row the line on which it starts. */
public record FileRows(Rows rows, Column lines) {}
