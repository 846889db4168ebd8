package dev.varve.spark.job;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampNTZType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;

/** The input's columns with their types: those that Parquet states, or else inferred ones. */
final class TypedColumns {
  private static final Set<DataType> TIMES = Set.of(DateType, TimestampNTZType, TimestampType);

  private final Input input;
  private final Roles roles;
  private final JobOptions options;
  private final Survey survey;
  private final Map<String, Integer> leastScales = new HashMap<>();

  TypedColumns(Input input, Roles roles, JobOptions options) {
    this.input = input;
    this.roles = roles;
    this.options = options;
    this.survey = new Survey(input, input.names().stream().filter(this::isInferred).toList());
  }

  private boolean isInferred(String name) {
    if (input.isCsv()) {
      return true;
    }
    if (!roles.times.contains(name)) {
      return roles.tieBreaks.contains(name) && input.type(name).equals(StringType);
    }
    DataType type = input.type(name);
    if (roles.times.stream().anyMatch(other -> !input.type(other).equals(type))) {
      throw new BadInput("In Parquet, the columns of --time must have one type.");
    }
    return !TIMES.contains(type) || (type.equals(TimestampNTZType) && options.zone != null);
  }

  /** A column as the result shows it. */
  Column shown(String name) {
    if (!survey.covers(name)) {
      return input.type(name).equals(StringType)
          ? input.map(Names.column(name), StringType, Reading.TEXT)
          : Names.column(name);
    }
    Reading reading = reading(name);
    leastScales.put(name, reading.leastScale());
    return read(name, reading);
  }

  /** A tie-break as it is ordered. */
  Column rank(String name) {
    return survey.covers(name) && !roles.text.contains(name) && !roles.times.contains(name)
        ? read(name, inference(name).rank())
        : shown(name);
  }

  /** The first of a row's times that is not empty. */
  Column time() {
    return coalesce(roles.times.stream().map(this::shown).toArray(Column[]::new));
  }

  /** For each shown column that was read from text, the fewest decimals that it had. */
  Map<String, Integer> leastScales() {
    return Map.copyOf(leastScales);
  }

  private Reading reading(String name) {
    if (roles.times.contains(name)) {
      return new Inference(
              String.join(" and ", roles.times), survey.of(roles.times), input, options)
          .time();
    }
    if (roles.text.contains(name)) {
      return Reading.TEXT;
    }
    if (roles.keys.contains(name)) {
      return inference(name).key();
    }
    return roles.tieBreaks.contains(name) ? inference(name).shownRank() : inference(name).value();
  }

  private Inference inference(String name) {
    return new Inference(name, survey.of(List.of(name)), input, options);
  }

  private Column read(String name, Reading reading) {
    return input.map(survey.text(name), reading.type(), reading);
  }
}
