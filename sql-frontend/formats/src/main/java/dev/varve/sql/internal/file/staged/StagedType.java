package dev.varve.sql.internal.file.staged;

/** The TYPE of a file format. Files of the last three can be described, but not read. */
public enum StagedType {
  CSV,
  JSON,
  PARQUET,
  AVRO,
  ORC,
  XML
}
