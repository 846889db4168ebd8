package dev.varve.jdbc.internal.common;

/** The version of the driver, which is also that of the database. */
public final class DriverVersion {
  public static final int MAJOR = 0;
  public static final int MINOR = 1;
  public static final String TEXT = MAJOR + "." + MINOR;

  private DriverVersion() {}
}
