/** {@code varve history} as a job for {@code spark-submit}. */
@NullMarked
package dev.varve.spark.job;

import org.jspecify.annotations.NullMarked;
