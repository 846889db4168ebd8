package dev.varve.sql.internal.statement.copy;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.type.FormatParameter;
import dev.varve.sql.internal.type.Formats;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The options of a COPY, at its top level or inside FILE_FORMAT. A command takes those that it
 * knows, and then {@linkplain #refuseOthers refuses the others}, so that none is ignored.
 */
final class CopyOptions {
  private final Options options;
  private final Set<String> known = new HashSet<>(Set.of("FILE_FORMAT"));

  CopyOptions(Options written) {
    List<Option> flat = new ArrayList<>(written.list());
    written.find("FILE_FORMAT").ifPresent(format -> flat.addAll(format.nested().list()));
    this.options = new Options(flat);
  }

  /** An option's value as SQL writes it. */
  static String literal(String value) {
    return value.matches("true|false|\\d+")
        ? value
        : "'" + value.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** The option that goes by any of these names. */
  Optional<Option> take(String... names) {
    known.addAll(List.of(names));
    List<Option> found =
        options.list().stream().filter(option -> List.of(names).contains(option.name())).toList();
    if (found.size() > 1) {
      throw INVALID_OPTION
          .error("%s and %s are the same option.", found.get(0).name(), found.get(1).name())
          .at(found.get(1).position());
    }
    return found.stream().findFirst();
  }

  /** Takes one of Snowflake's options, if its value asks for what happens anyway. */
  void takeOnly(String name, String... values) {
    Option option = take(name).orElse(null);
    if (option != null && !List.of(values).contains(option.text().toUpperCase(Locale.ROOT))) {
      throw NOT_SUPPORTED
          .error(
              "%s = %s is not supported. It can only be %s.",
              name, option.text(), String.join(" or ", values))
          .at(option.position());
    }
  }

  /** The session's formats, overridden by DATE_FORMAT and its like. */
  Formats takeFormats(Formats session, String direction) {
    Map<FormatParameter, String> values = new EnumMap<>(FormatParameter.class);
    for (FormatParameter parameter : FormatParameter.values()) {
      values.put(parameter, session.parameter(parameter));
    }
    for (String type : List.of("DATE", "TIME", "TIMESTAMP", "BINARY")) {
      Option option = take(type + "_FORMAT").orElse(null);
      if (option == null || option.text().equalsIgnoreCase("AUTO")) {
        continue;
      }
      for (FormatParameter parameter : FormatParameter.values()) {
        if (parameter.name().startsWith(type + "_") && parameter.name().contains(direction)) {
          at(option, () -> parameter.check(option.text()));
          values.put(parameter, option.text());
        }
      }
    }
    return Formats.of(session.zone(), values);
  }

  void refuseOthers(String statement) {
    options.allowOnly(known, statement);
  }

  static void at(Option option, Runnable check) {
    try {
      check.run();
    } catch (SqlError e) {
      throw e.at(option.position());
    }
  }
}
