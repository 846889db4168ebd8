/**
 * Parquet files. Apache Parquet's own modules decode the metadata, the pages and the nesting. The
 * framing around them is here, because Parquet's module for that needs Hadoop.
 */
@NullMarked
package dev.varve.sql.internal.file.parquet;

import org.jspecify.annotations.NullMarked;
