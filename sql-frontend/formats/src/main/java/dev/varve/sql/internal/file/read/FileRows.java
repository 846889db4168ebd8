package dev.varve.sql.internal.file.read;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;

/** The cells read from a file, and for each row the line on which it starts. */
public record FileRows(RowBatch rows, Column lines) {}
