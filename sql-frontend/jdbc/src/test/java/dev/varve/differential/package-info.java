/** Seeded random SQL, run on Varve and on H2 and compared row by row. */
package dev.varve.differential;
