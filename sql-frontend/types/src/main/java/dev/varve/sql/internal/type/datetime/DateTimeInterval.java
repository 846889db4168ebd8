package dev.varve.sql.internal.type.datetime;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;

import com.google.common.base.Splitter;
import dev.varve.sql.internal.type.text.CodePoints;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An interval constant such as {@code '1 year, -2 days'}. Its steps apply from left to right. */
public record DateTimeInterval(List<Step> steps) {
  private static final Pattern STEP = Pattern.compile("([-+]?[0-9]{1,18})\\s*([A-Za-z_]*)");

  /** So many of one unit. */
  public record Step(long count, DatePart unit) {}

  /** A number without a unit is seconds. */
  public static DateTimeInterval parse(String text) {
    List<Step> steps = new ArrayList<>();
    for (String written : Splitter.on(',').trimResults().split(text)) {
      Matcher step = STEP.matcher(written);
      DatePart unit =
          !step.matches()
              ? null
              : step.group(2).isEmpty() ? DatePart.SECOND : DatePart.named(step.group(2));
      if (unit == null || !unit.isUnit()) {
        throw INVALID_VALUE.error(
            "%s is not a valid interval. Write whole numbers with units, as in '1 day, 2 hours'.",
            CodePoints.quoted(text));
      }
      steps.add(new Step(Long.parseLong(step.group(1)), unit));
    }
    return new DateTimeInterval(List.copyOf(steps));
  }

  public DateTimeInterval negated() {
    return new DateTimeInterval(
        steps.stream().map(step -> new Step(-step.count(), step.unit())).toList());
  }

  public ZonedDateTime addTo(ZonedDateTime moment) {
    ZonedDateTime result = moment;
    for (Step step : steps) {
      result = step.unit().add(result, step.count());
    }
    return result;
  }
}
