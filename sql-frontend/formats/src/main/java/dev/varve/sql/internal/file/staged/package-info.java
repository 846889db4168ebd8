/**
 * Staged files, read and written as Snowflake does: by the options of a file format and by nothing
 * else. Unlike the reader of local files, nothing here is detected or repaired.
 */
@NullMarked
package dev.varve.sql.internal.file.staged;

import org.jspecify.annotations.NullMarked;
