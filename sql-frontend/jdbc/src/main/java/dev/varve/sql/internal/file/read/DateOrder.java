package dev.varve.sql.internal.file.read;

/** The order of day, month and year in a date that is all numbers. */
enum DateOrder {
  DMY,
  MDY,
  YMD
}
