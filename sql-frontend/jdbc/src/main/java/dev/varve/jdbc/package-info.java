/** The JDBC driver. {@code DriverManager} finds it by itself; nothing else here is public. */
@NullMarked
package dev.varve.jdbc;

import org.jspecify.annotations.NullMarked;
