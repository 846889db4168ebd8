package dev.varve.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Field;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Assertions on the result or the error of one statement. */
public final class Outcome {
  private final String sql;
  private final @Nullable Result result;
  private final @Nullable SqlError error;

  Outcome(String sql, @Nullable Result result, @Nullable SqlError error) {
    this.sql = sql;
    this.result = result;
    this.error = error;
  }

  /**
   * Exactly these rows in this order. An argument may hold several, one a line. Cells are joined by
   * {@code " | "}; null reads {@code NULL} and empty text {@code (empty)}. A NUMBER shows its
   * scale, JSON is compact, and a timestamp reads {@code 2026-05-01 10:00:00}, with a fraction only
   * if it has one. A TIMESTAMP_LTZ is shown in UTC, and a TIMESTAMP_TZ is followed by its offset.
   */
  public Outcome returns(String... rows) {
    assertThat(print(result())).as("%s", sql).containsExactlyElementsOf(lines(rows));
    return this;
  }

  public Outcome returnsInAnyOrder(String... rows) {
    assertThat(print(result())).as("%s", sql).containsExactlyInAnyOrderElementsOf(lines(rows));
    return this;
  }

  public Outcome returnsNothing() {
    return returns();
  }

  public Outcome hasColumns(String... names) {
    assertThat(result().fields()).as("%s", sql).map(Field::name).containsExactly(names);
    return this;
  }

  /** The columns' types, such as {@code NUMBER(38,0)}. */
  public Outcome hasTypes(String... types) {
    assertThat(result().fields())
        .as("%s", sql)
        .map(field -> field.type().toString())
        .containsExactly(types);
    return this;
  }

  /** The update count. */
  public Outcome counts(long rows) {
    assertThat(result().updateCount()).as("%s", sql).isEqualTo(rows);
    return this;
  }

  /** An error of this kind, whose message holds each of the texts. */
  public Outcome fails(ErrorCode code, String... texts) {
    if (error().code() != code) {
      throw new AssertionError("Expected " + code + " from " + sql + ", but got " + error, error);
    }
    for (String text : texts) {
      assertThat(error().getMessage()).as("%s", sql).contains(text);
    }
    return this;
  }

  /** The error's place. */
  public Outcome at(int line, int column) {
    assertThat(error().position()).as("%s", error).isEqualTo(new Position(line, column));
    return this;
  }

  /** The result; the statement must have succeeded. */
  public Result result() {
    if (result == null) {
      throw new AssertionError(sql + " failed: " + error().getMessage(), error);
    }
    return result;
  }

  /** The error; the statement must have failed. */
  public SqlError error() {
    if (error == null) {
      throw new AssertionError(sql + " should have failed, but gave " + print(result()));
    }
    return error;
  }

  private static List<String> lines(String... rows) {
    return Stream.of(rows).flatMap(String::lines).toList();
  }

  static List<String> print(Result result) {
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < result.rows().size(); row++) {
      StringJoiner cells = new StringJoiner(" | ");
      for (int column = 0; column < result.fields().size(); column++) {
        Object cell = result.rows().column(column).get(row);
        cells.add(print(result.fields().get(column).type().value(cell)));
      }
      rows.add(cells.toString());
    }
    return rows;
  }

  private static String print(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDateTime time) {
      return time.toLocalDate() + " " + print(time.toLocalTime());
    } else if (value instanceof Instant time) {
      return print(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
    } else if (value instanceof OffsetDateTime time) {
      return print(time.toLocalDateTime()) + " " + time.getOffset();
    }
    return value.equals("") ? "(empty)" : value.toString();
  }
}
