/** Tests of the project as a whole, which stand here because this module sees all the others. */
package dev.varve.project;
