package dev.varve.sql.internal.type.datetime;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.text.CompiledTexts;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;

/** The time zones of the IANA database, by name. */
public final class Zones {
  private Zones() {}

  /** The zone of this name, in any letter case. A bare offset is not a zone. */
  public static ZoneId named(String name) {
    return Ascii.equalsIgnoreCase(name, "UTC") ? ZoneOffset.UTC : Known.BY_NAME.get(name);
  }

  /** Like {@link #named}, but only UTC may be in another letter case than the database's. */
  public static ZoneId exactlyNamed(String name) {
    ZoneId zone = named(name);
    if (zone instanceof ZoneOffset || zone.getId().equals(name) || Known.FIXED.contains(name)) {
      return zone;
    }
    throw INVALID_ARGUMENT.error(
        "The names of time zones are case-sensitive. Write '%s'.", zone.getId());
  }

  /** Reads the database only once a zone other than UTC is wanted. */
  private static final class Known {
    /** Names that the database has, but Java lists only as aliases. */
    private static final Set<String> FIXED = Set.of("EST", "MST", "HST");

    static final CompiledTexts<ZoneId> BY_NAME = new CompiledTexts<>(Known::find);

    private static ZoneId find(String name) {
      Set<String> names = Sets.union(ZoneId.getAvailableZoneIds(), FIXED);
      for (String known : names) {
        if (Ascii.equalsIgnoreCase(known, name)) {
          return ZoneId.of(known, ZoneId.SHORT_IDS);
        }
      }
      throw INVALID_ARGUMENT.error(
          "There is no time zone %s.%s",
          CodePoints.quoted(name), Suggestions.didYouMean(name, names));
    }
  }
}
