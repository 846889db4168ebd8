package dev.varve.sql.internal.type.datetime;

/**
 * The elements of a date and time format. Where one spelling starts another, the longer is first.
 */
enum Element {
  YEAR("YYYY", 4),
  ISO_YEAR("UUUU", 4),
  YEAR_OF_CENTURY("YY", 2),
  MONTH_NAME("MMMM", 0),
  SHORT_MONTH_NAME("MON", 0),
  MONTH("MM", 2),
  DAY("DD", 2),
  DAY_NAME("DY", 0),
  HOUR("HH24", 2),
  CLOCK_HOUR("HH12", 2),
  PLAIN_HOUR("HH", 2),
  MINUTE("MI", 2),
  SECOND("SS", 2),
  FRACTION("FF", 9),
  AM("AM", 0),
  PM("PM", 0),
  OFFSET_WITH_COLON("TZH:TZM", 0),
  OFFSET("TZHTZM", 0),
  OFFSET_HOUR("TZH", 2),
  OFFSET_MINUTE("TZM", 2),
  // The rest are brief: they print no leading zero, and are not looked for inside other words.
  BRIEF_YEAR("Y", 1),
  BRIEF_MONTH("MO", 1),
  BRIEF_DAY("D", 1),
  BRIEF_HOUR("H24", 1),
  BRIEF_CLOCK_HOUR("H12", 1),
  BRIEF_PLAIN_HOUR("H", 1),
  BRIEF_MINUTE("ME", 1),
  BRIEF_SECOND("S", 1),
  BRIEF_MERIDIEM("P", 1),
  /** Text that stands for itself. */
  LITERAL("", 0);

  final String spelling;

  /** The least number of digits that it prints. */
  final int width;

  Element(String spelling, int width) {
    this.spelling = spelling;
    this.width = width;
  }

  boolean isBrief() {
    return width == 1;
  }

  /** The element that is spelt at this place of a format, or else {@link #LITERAL}. */
  static Element at(String format, int index) {
    for (Element element : values()) {
      if (format.regionMatches(true, index, element.spelling, 0, element.spelling.length())) {
        return element;
      }
    }
    return LITERAL;
  }
}
