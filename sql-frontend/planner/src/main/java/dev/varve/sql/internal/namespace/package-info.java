/** What the planner may ask about names. Answers are values, so equal answers mean equal plans. */
@NullMarked
package dev.varve.sql.internal.namespace;

import org.jspecify.annotations.NullMarked;
