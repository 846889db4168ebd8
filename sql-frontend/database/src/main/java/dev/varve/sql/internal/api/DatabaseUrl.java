package dev.varve.sql.internal.api;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * {@code jdbc:varve:mem:[NAME][;setting=value...]}.
 *
 * @param name empty for a private database
 * @param clock where a manual clock starts; null for the system's clock
 */
public record DatabaseUrl(String name, @Nullable Instant clock, @Nullable Long seed) {
  public static final String SCHEME = "jdbc:varve:";

  private static final String IN_MEMORY = SCHEME + "mem:";
  private static final List<String> SETTINGS = List.of("CLOCK", "SEED");

  /**
   * Reads a URL. Properties may hold the same settings, and the URL wins. Other properties are left
   * alone, since pools and clients add their own.
   */
  public static DatabaseUrl parse(String url, Properties properties) {
    if (!url.startsWith(IN_MEMORY)) {
      throw ErrorCode.INVALID_OPTION.error(
          "A Varve URL is %s or %sNAME, not %s.", IN_MEMORY, IN_MEMORY, url);
    }
    String[] parts = url.substring(IN_MEMORY.length()).split(";", -1);
    if (parts[0].contains("=")) {
      throw ErrorCode.INVALID_OPTION.error(
          "A setting follows a semicolon, as in %s;seed=1, which %s lacks.", IN_MEMORY, url);
    }
    Map<String, String> settings = new HashMap<>();
    for (int i = 1; i < parts.length; i++) {
      if (!parts[i].isBlank()) {
        addSetting(parts[i], settings);
      }
    }
    String clock = settings.getOrDefault("CLOCK", properties.getProperty("clock"));
    String seed = settings.getOrDefault("SEED", properties.getProperty("seed"));
    return new DatabaseUrl(
        parts[0].strip(), clock == null ? null : time(clock), seed == null ? null : number(seed));
  }

  private static void addSetting(String setting, Map<String, String> settings) {
    int equals = setting.indexOf('=');
    String written = (equals < 0 ? setting : setting.substring(0, equals)).strip();
    String key = written.toUpperCase(Locale.ROOT);
    if (!SETTINGS.contains(key)) {
      throw ErrorCode.INVALID_OPTION.error(
          "The URL has the unknown setting '%s'. The settings are clock and seed.", written);
    }
    if (equals < 0 || settings.put(key, setting.substring(equals + 1).strip()) != null) {
      throw ErrorCode.INVALID_OPTION.error(
          "The URL's setting '%s' takes exactly one value.", written);
    }
  }

  private static Instant time(String text) {
    Value time;
    try {
      time = Value.of(text).castTo(SqlType.TIMESTAMP_LTZ, Formats.DEFAULT);
    } catch (SqlError e) {
      throw ErrorCode.INVALID_OPTION
          .error("clock must be a time such as 2026-01-01T00:00:00, not '%s'.", text)
          .causedBy(e);
    }
    return (Instant) Objects.requireNonNull(time.value());
  }

  private static long number(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_OPTION
          .error("seed must be a whole number, not '%s'.", text)
          .causedBy(e);
    }
  }
}
