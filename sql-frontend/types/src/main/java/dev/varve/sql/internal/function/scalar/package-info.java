/**
 * The scalar functions and operators, in families. A family is one {@code switch}, and a function
 * is one case of it: the result type, the {@code Parameters}, and a body over Java values.
 *
 * <pre>{@code
 * case "STARTSWITH" -> function(SqlType.BOOLEAN, TEXT, TEXT, String::startsWith);
 * }</pre>
 *
 * <p>The parameters settle the number of arguments, their casts, their nulls and the volatility. A
 * function whose types depend on its arguments is a lambda that takes the {@code CallSite} and
 * returns such a declaration. A case costs nothing until its name is asked for.
 */
@NullMarked
package dev.varve.sql.internal.function.scalar;

import org.jspecify.annotations.NullMarked;
