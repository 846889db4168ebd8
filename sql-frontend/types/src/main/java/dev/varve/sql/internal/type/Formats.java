package dev.varve.sql.internal.type;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;

/** The settings of a session that decide how values are read, printed and placed in time. */
public interface Formats {
  /** UTC, and the default of every parameter. */
  Formats DEFAULT = of(ZoneOffset.UTC, Map.of());

  /** The given zone and parameters; the others have their defaults. */
  static Formats of(ZoneId zone, Map<FormatParameter, String> parameters) {
    Map<FormatParameter, String> given = Map.copyOf(parameters);
    return new Formats() {
      @Override
      public ZoneId zone() {
        return zone;
      }

      @Override
      public String parameter(FormatParameter parameter) {
        return given.getOrDefault(parameter, parameter.defaultValue());
      }
    };
  }

  ZoneId zone();

  /** The parameter's value, which has passed {@link FormatParameter#check}. */
  String parameter(FormatParameter parameter);
}
