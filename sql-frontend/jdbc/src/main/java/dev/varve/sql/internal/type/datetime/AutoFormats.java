package dev.varve.sql.internal.type.datetime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The formats that are tried in turn when none is given. */
public final class AutoFormats {
  private static final List<DateTimeFormat> DATES_AND_TIMESTAMPS = new ArrayList<>();
  private static final List<DateTimeFormat> TIMES = new ArrayList<>();

  static {
    List<String> offsets = List.of("", "TZH:TZM", "TZHTZM", "TZH");
    add(DATES_AND_TIMESTAMPS, List.of("YYYY-MM-DD", "DD-MON-YYYY", "MM/DD/YYYY"), List.of(""));
    for (String time : List.of("HH24:MI:SS.FF", "HH24:MI")) {
      add(DATES_AND_TIMESTAMPS, List.of("YYYY-MM-DD " + time, "YYYY-MM-DDT" + time), offsets);
    }
    add(
        DATES_AND_TIMESTAMPS,
        List.of(
            "YYYY-MM-DD HH24",
            "YYYY-MM-DDTHH24",
            "MM/DD/YYYY HH24:MI:SS",
            "DY MON DD HH24:MI:SS TZHTZM YYYY"),
        List.of(""));
    add(
        DATES_AND_TIMESTAMPS,
        List.of("DY, DD MON YYYY HH24:MI:SS.FF", "DY, DD MON YYYY HH12:MI:SS.FF AM"),
        List.of("", " TZHTZM"));
    add(
        TIMES,
        List.of(
            "HH24:MI:SS.FF", "HH24:MI", "HH24:MI:SS.FFTZH:TZM", "HH12:MI:SS.FF AM", "HH12:MI AM"),
        List.of(""));
  }

  private AutoFormats() {}

  public static @Nullable WrittenTime parseDateOrTimestamp(String text) {
    return parse(text, DATES_AND_TIMESTAMPS);
  }

  public static @Nullable WrittenTime parseTime(String text) {
    return parse(text, TIMES);
  }

  private static @Nullable WrittenTime parse(String text, List<DateTimeFormat> formats) {
    for (DateTimeFormat format : formats) {
      WrittenTime time = format.parse(text, /* centuryStart= */ 1970);
      if (time != null) {
        return time;
      }
    }
    return null;
  }

  private static void add(List<DateTimeFormat> formats, List<String> starts, List<String> ends) {
    for (String end : ends) {
      for (String start : starts) {
        formats.add(new DateTimeFormat(start + end));
      }
    }
  }
}
