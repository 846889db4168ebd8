package dev.varve.sql.internal.statement.copy;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.type.Formats;
import java.util.EnumSet;
import java.util.Optional;

/**
 * The options of COPY INTO a table: those of {@code read_csv}, and Snowflake's names for them.
 *
 * @param byPosition whether the file is known to have no header
 */
record LoadOptions(ReadOptions reading, Formats formats, Matching matching, boolean byPosition) {
  /** MATCH_BY_COLUMN_NAME. With either of its cases, a column that the table lacks is skipped. */
  enum Matching {
    NONE,
    CASE_INSENSITIVE,
    CASE_SENSITIVE
  }

  static LoadOptions of(Options written, Formats session) {
    CopyOptions options = new CopyOptions(written);
    ReadOptions reading = ReadOptions.none(LoadOptions::spell);
    Optional<Option> header = options.take(names(ReadOption.HEADER));
    Matching matching =
        options
            .take("MATCH_BY_COLUMN_NAME")
            .map(o -> o.oneOf(Matching.class))
            .orElse(Matching.NONE);
    boolean byPosition = header.map(o -> !o.bool()).orElse(options.take("SKIP_HEADER").isPresent());
    for (ReadOption option : ReadOption.values()) {
      // The table decides the types.
      if (!EnumSet.of(ReadOption.TEXT, ReadOption.ALL_VARCHAR).contains(option)
          && !isAuto(option, options)) {
        reading = with(reading, option, options.take(names(option)));
      }
    }
    Optional<Option> strict = options.take("ERROR_ON_COLUMN_COUNT_MISMATCH");
    if (strict.isPresent() && !strict.get().bool()) {
      reading = reading.with(ReadOption.RAGGED, "true");
    }
    if (byPosition) {
      reading = reading.with(ReadOption.HEADER, "false");
      Optional<Option> match = options.take("MATCH_BY_COLUMN_NAME");
      if (matching != Matching.NONE && match.isPresent()) {
        throw match.get().mustBe("NONE where the header is skipped; PARSE_HEADER = TRUE reads it");
      }
    }
    options.takeOnly("COMPRESSION", "AUTO", "GZIP", "NONE");
    options.takeOnly("EMPTY_FIELD_AS_NULL", "TRUE");
    options.takeOnly("FORCE", "TRUE");
    options.takeOnly("ON_ERROR", "ABORT_STATEMENT");
    options.takeOnly("PURGE", "FALSE");
    options.takeOnly("SKIP_BLANK_LINES", "TRUE");
    options.takeOnly("SKIP_BYTE_ORDER_MARK", "TRUE");
    options.takeOnly("STRIP_OUTER_ARRAY", "TRUE");
    Formats formats = options.takeFormats(session, "INPUT");
    options.refuseOthers("COPY INTO a table");
    return new LoadOptions(reading, formats, matching, byPosition);
  }

  private static boolean isAuto(ReadOption option, CopyOptions options) {
    return option == ReadOption.TIMESTAMP_FORMAT
        && options
            .take(names(option))
            .filter(format -> format.text().equalsIgnoreCase("AUTO"))
            .isPresent();
  }

  private static ReadOptions with(ReadOptions reading, ReadOption option, Optional<Option> given) {
    try {
      return given.map(value -> reading.with(option, value.texts())).orElse(reading);
    } catch (SqlError e) {
      throw e.at(given.orElseThrow().position());
    }
  }

  /** The option's own name, and then Snowflake's. */
  static String[] names(ReadOption option) {
    return switch (option) {
      case DELIMITER -> new String[] {"DELIMITER", "FIELD_DELIMITER"};
      case QUOTE -> new String[] {"QUOTE", "FIELD_OPTIONALLY_ENCLOSED_BY"};
      case HEADER -> new String[] {"HEADER", "PARSE_HEADER"};
      case SKIP -> new String[] {"SKIP", "SKIP_HEADER"};
      case TRIM -> new String[] {"TRIM", "TRIM_SPACE"};
      case TYPE -> new String[] {"TYPE", "FORMAT"};
      default -> new String[] {option.name()};
    };
  }

  private static String spell(ReadOption option, String value) {
    return option + " = " + CopyOptions.literal(value);
  }
}
