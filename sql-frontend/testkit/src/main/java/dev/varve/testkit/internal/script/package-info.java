/** Users' SQL scripts, run through JDBC so that an error names its place in the file. */
@NullMarked
package dev.varve.testkit.internal.script;

import org.jspecify.annotations.NullMarked;
