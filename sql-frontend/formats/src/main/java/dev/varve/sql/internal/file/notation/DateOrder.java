package dev.varve.sql.internal.file.notation;

import java.util.Locale;

/** The order of day, month and year in a date that is all numbers. */
public enum DateOrder {
  DMY("day first"),
  MDY("month first"),
  YMD("year first");

  private final String description;

  DateOrder(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  /** The name as an option's value. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
