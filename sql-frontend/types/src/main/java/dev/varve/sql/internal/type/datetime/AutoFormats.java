package dev.varve.sql.internal.type.datetime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The formats that are tried when none is given. No text can be read in two ways by them. */
public final class AutoFormats {
  private static final List<String> ALONE = List.of("");
  private static final List<String> OFFSETS = List.of("", "TZH:TZM", "TZHTZM", "TZH");

  public static final AutoFormats DATES_AND_TIMESTAMPS =
      new AutoFormats()
          .with(ALONE, "YYYY-MM-DD", "DD-MON-YYYY", "MM/DD/YYYY")
          .with(OFFSETS, "YYYY-MM-DD HH24:MI:SS.FF", "YYYY-MM-DDTHH24:MI:SS.FF")
          .with(OFFSETS, "YYYY-MM-DD HH24:MI", "YYYY-MM-DDTHH24:MI")
          .with(OFFSETS, "YYYY-MM-DD HH24", "YYYY-MM-DDTHH24")
          .with(ALONE, "MM/DD/YYYY HH24:MI:SS", "DY MON DD HH24:MI:SS TZHTZM YYYY")
          .with(
              List.of("", " TZHTZM"),
              "DY, DD MON YYYY HH24:MI:SS.FF",
              "DY, DD MON YYYY HH12:MI:SS.FF AM");

  public static final AutoFormats TIMES =
      new AutoFormats()
          .with(
              ALONE,
              "HH24:MI:SS.FF",
              "HH24:MI",
              "HH24:MI:SS.FFTZH:TZM",
              "HH12:MI:SS.FF AM",
              "HH12:MI AM");

  private final List<DateTimeFormat> formats = new ArrayList<>();

  /** Where to start trying, since a column mostly has one format. A race only costs time. */
  private int latestMatch;

  private AutoFormats() {}

  /** What the text says, or null if it has none of the formats. */
  public @Nullable WrittenTime parse(String text) {
    int first = latestMatch;
    for (int tried = 0; tried < formats.size(); tried++) {
      int index = (first + tried) % formats.size();
      WrittenTime time = formats.get(index).parse(text, /* centuryStart= */ 1970);
      if (time != null) {
        latestMatch = index;
        return time;
      }
    }
    return null;
  }

  private AutoFormats with(List<String> endings, String... starts) {
    for (String ending : endings) {
      for (String start : starts) {
        formats.add(new DateTimeFormat(start + ending));
      }
    }
    return this;
  }
}
