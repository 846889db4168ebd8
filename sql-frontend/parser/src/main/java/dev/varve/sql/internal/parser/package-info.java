/**
 * Turns SQL text into statements. One {@code Lexer} feeds three readers: {@code Script}, which
 * finds where statements end; {@code InsertScanner}, the fast path for rows of literals; and {@code
 * Grammar}, which is generated from Calcite's grammar and the productions in {@code
 * src/main/codegen}.
 */
@NullMarked
package dev.varve.sql.internal.parser;

import org.jspecify.annotations.NullMarked;
