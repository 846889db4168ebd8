/**
 * Varve's histories on Apache Spark. Spark groups and sorts the rows, and the engine applies its
 * rules to one key at a time. Start with {@link dev.varve.spark.HistoryRules}.
 */
@NullMarked
package dev.varve.spark;

import org.jspecify.annotations.NullMarked;
