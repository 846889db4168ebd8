package dev.varve.sql.internal.file.parquet;

/**
 * How Parquet's types become SQL's. Snowflake's two scanners differ from the format's own rules.
 *
 * @param logicalTypes false to read times and timestamps as USE_LOGICAL_TYPE = FALSE does
 * @param binaryAsText whether bytes without an annotation are text
 * @param classicNesting whether nested nulls are left out, and a map is a list of pairs
 * @param shortFloats whether a 32-bit 0.1 is read as 0.1, and not as 0.10000000149011612
 */
public record ParquetReading(
    boolean logicalTypes, boolean binaryAsText, boolean classicNesting, boolean shortFloats) {

  /** What the file's writer meant. */
  public static final ParquetReading NATURAL = new ParquetReading(true, false, false, true);
}
