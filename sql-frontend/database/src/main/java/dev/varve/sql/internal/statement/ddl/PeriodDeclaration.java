package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.ExactCast;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Constraint;
import dev.varve.sql.internal.syntax.statement.TableElements;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What makes a table a history: its PERIOD, its key WITHOUT OVERLAPS, and their options. */
record PeriodDeclaration(String name, HistoryShape shape) {
  static final ImmutableList<String> OPTIONS = ImmutableList.of("OPEN_END", "TIES", "REPEATS");

  /** Empty for a plain table. */
  static Optional<PeriodDeclaration> of(
      TableElements elements, Options options, List<Field> fields, StatementContext context) {
    TableElements.Period period = elements.period();
    Constraint.PrimaryKey key = temporalKey(elements);
    if (period == null) {
      checkPlain(key, options);
      return Optional.empty();
    }
    Name name = period.name();
    if (key == null || !Objects.requireNonNull(key.period()).text().equals(name.text())) {
      throw INVALID_DEFINITION
          .error("A table with a period needs PRIMARY KEY (..., %s WITHOUT OVERLAPS).", name.text())
          .at(key == null ? name.position() : key.position());
    }
    if (Lists.transform(fields, Field::name).contains(name.text())) {
      throw INVALID_DEFINITION
          .error("A period and a column are both named %s.", name.text())
          .at(name.position());
    }
    int from = indexOf(period.from(), fields);
    int to = indexOf(period.to(), fields);
    SqlType type = timeType(period, fields.get(from), fields.get(to));
    List<Integer> keys = key.columns().stream().map(column -> indexOf(column, fields)).toList();
    if (keys.contains(from) || keys.contains(to)) {
      throw INVALID_DEFINITION
          .error("The key cannot hold a column of the period, as it has the period itself.")
          .at(key.position());
    }
    Long openEnd =
        options.find("OPEN_END").map(option -> openEnd(option, type, context)).orElse(null);
    HistoryShape shape =
        new HistoryShape(
            keys,
            new HistoryShape.PeriodFields(from, to, openEnd),
            lastTieWins(options),
            options.find("REPEATS").map(r -> r.oneOf("MERGE", "KEEP")).equals(Optional.of("KEEP")));
    return Optional.of(new PeriodDeclaration(name.text(), shape));
  }

  static boolean lastTieWins(Options options) {
    return options
        .find("TIES")
        .map(ties -> ties.oneOf("ERROR", "LAST").equals("LAST"))
        .orElse(false);
  }

  /**
   * The fields with a TIMESTAMP_TZ period made TIMESTAMP_LTZ, as a timeline holds bare instants.
   */
  static List<Field> withoutOffsets(
      TableElements.@Nullable Period period, List<Field> fields, StatementContext context) {
    if (period == null) {
      return fields;
    }
    List<Field> stored = new ArrayList<>(fields);
    for (Name column : List.of(period.from(), period.to())) {
      int index = indexOf(column, fields);
      SqlType type = fields.get(index).type();
      if (type.kind() == SqlType.Kind.TIMESTAMP_TZ) {
        SqlType instant = new SqlType(SqlType.Kind.TIMESTAMP_LTZ, type.precision(), type.scale());
        stored.set(index, new Field(column.text(), instant));
        context.warn(
            "Column %s is a %s: a period keeps instants, but not their offsets."
                .formatted(column.text(), instant));
      }
    }
    return stored;
  }

  private static Constraint.@Nullable PrimaryKey temporalKey(TableElements elements) {
    for (Constraint constraint : elements.constraints()) {
      if (constraint instanceof Constraint.PrimaryKey key && key.period() != null) {
        return key;
      }
    }
    return null;
  }

  private static void checkPlain(Constraint.@Nullable PrimaryKey key, Options options) {
    if (key != null) {
      throw INVALID_DEFINITION
          .error("WITHOUT OVERLAPS needs a period. Declare one with PERIOD FOR name (from, to).")
          .at(key.position());
    }
    for (Option option : options.list()) {
      if (OPTIONS.contains(option.name()) && !option.name().equals("TIES")) {
        throw option.mustBe("left out, as the table has no PERIOD");
      }
    }
  }

  private static SqlType timeType(TableElements.Period period, Field from, Field to) {
    String fault;
    if (from.name().equals(to.name())) {
      fault = "two different columns";
    } else if (!from.type().equals(to.type())) {
      fault = "two columns of one type, not " + from.type() + " and " + to.type();
    } else if (!ExactCast.isValidTime(from.type())) {
      fault = "columns of DATE, a timestamp or a whole number, not " + from.type();
    } else {
      return from.type();
    }
    throw INVALID_DEFINITION.error("A period needs %s.", fault).at(period.name().position());
  }

  private static @Nullable Long openEnd(Option option, SqlType type, StatementContext context) {
    if (option.value() instanceof OptionValue.Word && option.text().equals("NULL")) {
      return null;
    }
    Object cell;
    try {
      cell = Value.of(option.text()).castTo(type, context.settings()).cell();
    } catch (SqlError e) {
      throw e.at(option.position());
    }
    Optional<Loss> loss =
        Loss.firstAmongTimes(
            SqlType.VARCHAR, Column.of(option.text()), type, Column.of(cell), context.settings());
    if (loss.isPresent()) {
      throw option.mustBe("a value that the period's columns keep exactly, but " + loss.get());
    }
    if (!(cell instanceof Long narrow)) {
      throw option.mustBe(
          type.isNumeric() ? "a number that fits 64 bits" : "no finer than a microsecond");
    }
    return narrow;
  }

  private static int indexOf(Name column, List<Field> fields) {
    return TableDefinition.indexOf(column, Lists.transform(fields, Field::name));
  }
}
