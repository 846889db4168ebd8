package dev.varve.sql.internal.file.raw;

/** How a cell was written. */
public enum CellForm {
  BARE,
  /** In CSV quotes, or a text cell of a workbook. It may still be a number. */
  QUOTED,
  /** Text by the format's own rules, as a JSON string is. It may be a date, but is no number. */
  STRING,
  /** A number or a flag by the format's own rules. Its decimal mark is a point. */
  LITERAL,
  /** The JSON text of an object or an array. */
  NESTED
}
