package dev.varve.sql.internal.timetravel;

/** The INFORMATION that CHANGES asks for. */
public enum ChangeInformation {
  DEFAULT,
  APPEND_ONLY
}
