/**
 * Reads CSV and JSON Lines as people save them, in two streaming passes: the first gathers evidence
 * of each column's type and spelling, the second makes cells. What the evidence leaves open is an
 * error that names the option to set, never a guess.
 */
@NullMarked
package dev.varve.sql.internal.file.read;

import org.jspecify.annotations.NullMarked;
