package dev.varve.sql.internal.dynamic;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.scheduler.option.Spans;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a dynamic table is refreshed, and the options that say so among its others.
 *
 * @param lag null if the table has no schedule of its own
 * @param isolated SCHEDULER = DISABLE: it is refreshed by hand only, and no chain passes through it
 */
record Timing(Options options, @Nullable Duration lag, boolean isolated) {
  static final String LAG = "TARGET_LAG";
  static final String SCHEDULER = "SCHEDULER";
  static final String DOWNSTREAM = "DOWNSTREAM";

  /** The options of a dynamic table that ALTER can change, apart from those of any table. */
  static final ImmutableList<String> OPTIONS =
      ImmutableList.of(
          LAG, SCHEDULER, "WAREHOUSE", "INITIALIZATION_WAREHOUSE", "LOG_LEVEL", "ROW_TIMESTAMP");

  private static final Duration MIN_LAG = Duration.ofMinutes(1);

  static Timing of(Options options) {
    options.list().forEach(Option::text); // Refuses a list.
    Optional<Option> lag = options.find(LAG);
    if (disables(options)) {
      if (lag.isPresent()) {
        throw lag.get().mustBe("left out when SCHEDULER = DISABLE");
      }
      return new Timing(options, null, true);
    }
    if (lag.isEmpty()) {
      throw INVALID_DEFINITION.error(
          "A dynamic table needs a TARGET_LAG, such as '1 minute' or DOWNSTREAM, unless SCHEDULER ="
              + " DISABLE.");
    }
    return new Timing(options, lag(lag.get()), false);
  }

  Timing change(Schedule.SetOptions change) {
    List<String> unset = new ArrayList<>(Name.texts(change.unset()));
    if (disables(change.set())) {
      unset.add(LAG);
    }
    return of(KeptOptions.change(options, change.set(), unset));
  }

  /** TARGET_LAG as SHOW gives it. */
  @Nullable String lagText() {
    return lag != null ? Spans.print(lag) : isolated ? null : DOWNSTREAM;
  }

  @Nullable String text(String option) {
    return KeptOptions.text(options, option);
  }

  private static boolean disables(Options options) {
    return options
        .find(SCHEDULER)
        .filter(s -> s.oneOf("ENABLE", "DISABLE").equals("DISABLE"))
        .isPresent();
  }

  private static @Nullable Duration lag(Option option) {
    if (option.text().equalsIgnoreCase(DOWNSTREAM)) {
      return null;
    }
    Duration lag =
        Spans.parse(option.text(), ChronoUnit.DAYS)
            .orElseThrow(() -> option.mustBe("DOWNSTREAM, or a time such as '5 minutes'"));
    if (lag.compareTo(MIN_LAG) < 0) {
      throw option.mustBe("at least 1 minute");
    }
    return lag;
  }
}
