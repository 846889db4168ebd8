package dev.varve.sql.internal.scheduler.timer;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The named arguments of a table function that reads a {@link RunLog}. A NULL counts as absent. */
public final class HistoryArguments {
  private static final String LIMIT = "RESULT_LIMIT";
  private static final String ERROR_ONLY = "ERROR_ONLY";
  private static final int DEFAULT_LIMIT = 100;
  private static final int MAX_LIMIT = 10_000;

  private final Map<String, Value> named;
  private final Formats formats;

  /** Refuses any argument but RESULT_LIMIT, ERROR_ONLY and the function's own. */
  public HistoryArguments(
      String function,
      List<String> own,
      List<Value> positional,
      Map<String, Value> named,
      Formats formats) {
    if (!positional.isEmpty()) {
      throw INVALID_ARGUMENT.error(
          "%s takes its arguments by name, as in %s => 'x'.", function, own.get(0));
    }
    List<String> known = Stream.concat(own.stream(), Stream.of(LIMIT, ERROR_ONLY)).toList();
    for (String name : named.keySet()) {
      if (!known.contains(name)) {
        throw INVALID_ARGUMENT.error(
            "%s is not a supported argument of %s.%s",
            name, function, Suggestions.didYouMean(name, known));
      }
    }
    this.named = named;
    this.formats = formats;
  }

  public Optional<String> text(String name) {
    return value(name, SqlType.VARCHAR, String.class);
  }

  /** An argument that spells a name, as SQL would. */
  public Optional<QualifiedName> name(String name) {
    return text(name).map(text -> Names.parse(Value.of(text)));
  }

  public Optional<Instant> time(String name) {
    return value(name, SqlType.TIMESTAMP_LTZ, Instant.class);
  }

  public boolean errorsOnly() {
    return value(ERROR_ONLY, SqlType.BOOLEAN, Boolean.class).orElse(false);
  }

  /** As many of the runs as were asked for, newest first. */
  public <R extends RunLog.Run<R>> List<R> newest(Stream<R> runs) {
    BigDecimal limit =
        value(LIMIT, SqlType.INTEGER, BigDecimal.class).orElse(BigDecimal.valueOf(DEFAULT_LIMIT));
    if (limit.signum() <= 0 || limit.compareTo(BigDecimal.valueOf(MAX_LIMIT)) > 0) {
      throw INVALID_ARGUMENT.error("%s must be 1 to %d, not %s.", LIMIT, MAX_LIMIT, limit);
    }
    List<R> oldestFirst = runs.sorted(Comparator.comparing(RunLog.Run::time)).toList();
    return Lists.reverse(oldestFirst).stream().limit(limit.longValue()).toList();
  }

  private <T> Optional<T> value(String name, SqlType type, Class<T> javaType) {
    return Optional.ofNullable(named.get(name))
        .map(value -> value.castTo(type, formats).value())
        .map(javaType::cast);
  }
}
