package dev.varve.sql.internal.file.notation;

/** The order of day, month and year in a date that is all numbers. */
public enum DateOrder {
  DMY,
  MDY,
  YMD
}
