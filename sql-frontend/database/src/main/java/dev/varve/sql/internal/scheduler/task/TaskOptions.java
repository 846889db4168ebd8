package dev.varve.sql.internal.scheduler.task;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.scheduler.option.Cron;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.scheduler.option.Spans;
import dev.varve.sql.internal.scheduler.timer.Cadence;
import dev.varve.sql.internal.scheduler.timer.Every;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A task's options, checked.
 *
 * @param schedule gives the ticks that follow a RESUME at some time
 * @param maxFailures so many failed runs in a row suspend the task; 0 for never
 * @param triggerInterval the least time between two runs that a condition starts
 * @param parameters the settings of the session in which the task runs
 */
record TaskOptions(
    Options given,
    @Nullable Function<Instant, Cadence> schedule,
    long maxFailures,
    long retries,
    Duration triggerInterval,
    Map<String, String> parameters) {
  static final String SCHEDULE = "SCHEDULE";
  static final String FINALIZE = "FINALIZE";
  static final String RETRIES = "TASK_AUTO_RETRY_ATTEMPTS";
  private static final String MAX_FAILURES = "SUSPEND_TASK_AFTER_NUM_FAILURES";
  private static final String TRIGGER_INTERVAL = "USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS";
  private static final String TIMEOUT = "USER_TASK_TIMEOUT_MS";
  private static final String STATEMENT_TIMEOUT = "STATEMENT_TIMEOUT_IN_SECONDS";

  private static final Pattern CRON = Pattern.compile("(?is)\\s*USING\\s+CRON\\b(.*)");
  private static final Duration MIN_INTERVAL = Duration.ofSeconds(10);
  private static final Duration MAX_INTERVAL = Duration.ofDays(8);
  private static final Duration WEEK = Duration.ofDays(7);

  /** How often a task that has only a condition looks at it. */
  private static final Duration POLL = Duration.ofSeconds(1);

  /** Any other is a session parameter. Runs never overlap, which every policy permits. */
  private static final ImmutableSet<String> OWN =
      ImmutableSet.of(
          SCHEDULE,
          FINALIZE,
          RETRIES,
          MAX_FAILURES,
          TRIGGER_INTERVAL,
          TIMEOUT,
          "ALLOW_OVERLAPPING_EXECUTION",
          "COMMENT",
          "CONFIG",
          "ERROR_INTEGRATION",
          "OVERLAP_POLICY",
          "SERVERLESS_TASK_MAX_STATEMENT_SIZE",
          "SERVERLESS_TASK_MIN_STATEMENT_SIZE",
          "SUCCESS_INTEGRATION",
          "TARGET_COMPLETION_INTERVAL",
          "USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE",
          "WAREHOUSE");

  static TaskOptions of(Options given) {
    checkNames(given);
    return new TaskOptions(
        given,
        given.find(SCHEDULE).map(TaskOptions::schedule).orElse(null),
        number(given, MAX_FAILURES, 0, Integer.MAX_VALUE, 10),
        number(given, RETRIES, 0, 30, 0),
        Duration.ofSeconds(number(given, TRIGGER_INTERVAL, 10, WEEK.toSeconds(), 30)),
        parameters(given));
  }

  TaskOptions change(Schedule.SetOptions change) {
    checkNames(KeptOptions.named(change.unset()));
    return of(KeptOptions.change(given, change.set(), Name.texts(change.unset())));
  }

  Cadence cadence(Instant resumed) {
    return schedule == null ? new Every(POLL, resumed) : schedule.apply(resumed);
  }

  @Nullable String text(String option) {
    return KeptOptions.text(given, option);
  }

  private static void checkNames(Options options) {
    Set<String> known = new HashSet<>(OWN);
    for (Option option : options.list()) {
      if (!OWN.contains(option.name()) && isParameter(option.name())) {
        known.add(option.name());
      }
    }
    options.allowOnly(known, "a task");
  }

  private static boolean isParameter(String name) {
    try {
      Settings.DEFAULT.with(name, null);
      return true;
    } catch (SqlError unknown) {
      return false;
    }
  }

  private static Function<Instant, Cadence> schedule(Option option) {
    Matcher expression = CRON.matcher(option.text());
    if (expression.matches()) {
      try {
        Cron cron = Cron.parse(expression.group(1));
        return resumed -> cron;
      } catch (SqlError e) {
        throw e.at(option.position());
      }
    }
    Duration interval =
        Spans.parse(option.text(), ChronoUnit.HOURS)
            .orElseThrow(() -> option.mustBe("like '5 MINUTES' or 'USING CRON 0 6 * * * UTC'"));
    if (interval.compareTo(MIN_INTERVAL) < 0 || interval.compareTo(MAX_INTERVAL) > 0) {
      throw option.mustBe("an interval of 10 seconds to 192 hours");
    }
    return resumed -> new Every(interval, resumed);
  }

  private static Map<String, String> parameters(Options given) {
    Settings settings = Settings.DEFAULT;
    for (Option option : given.list()) {
      if (OWN.contains(option.name())) {
        option.text(); // Refuses a list.
        continue;
      }
      try {
        settings = settings.with(option.name(), option.text());
      } catch (SqlError e) {
        throw e.at(option.position());
      }
      if (!settings.autocommit()) {
        throw option.mustBe("TRUE for a task");
      }
    }
    long timeout = (number(given, TIMEOUT, 0, WEEK.toMillis(), 0) + 999) / 1000;
    long own = given.find(STATEMENT_TIMEOUT).map(Option::integer).orElse(0L);
    if (timeout > 0 && (own == 0 || timeout < own)) {
      settings = settings.with(STATEMENT_TIMEOUT, Long.toString(timeout));
    }
    return settings.given();
  }

  private static long number(Options given, String name, long least, long most, long otherwise) {
    Optional<Option> option = given.find(name);
    long value = option.map(Option::integer).orElse(otherwise);
    if (value < least || value > most) {
      throw option.orElseThrow().mustBe(least + " to " + most);
    }
    return value;
  }
}
