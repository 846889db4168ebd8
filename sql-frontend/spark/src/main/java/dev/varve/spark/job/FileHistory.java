package dev.varve.spark.job;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNullElse;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import dev.varve.spark.HistoryRules;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;

/** Puts the options in terms of {@link HistoryRules}, and applies those to the files. */
final class FileHistory {
  private static final String TIME = "varve:time";
  private static final String DELETED = "varve:deleted";
  private static final String RANK = "varve:rank";

  private final Input input;
  private final Roles roles;
  private final TypedColumns columns;
  private final JobOptions options;
  private final Column time;
  private final DataType timeType;

  /** The time of each file; empty for changes. */
  private final Column[] snapshots;

  FileHistory(Input input, Roles roles, TypedColumns columns, JobOptions options) {
    this.input = input;
    this.roles = roles;
    this.columns = columns;
    this.options = options;
    this.snapshots = options.snapshots ? snapshotTimes(input, options) : new Column[0];
    this.time = options.snapshots ? get(array(snapshots), col(Input.FILE)) : columns.time();
    this.timeType = input.rows().select(time).schema().fields()[0].dataType();
  }

  private static Column[] snapshotTimes(Input input, JobOptions options) {
    List<LocalDateTime> times = SnapshotNames.timesOf(options.files);
    boolean dates = times.stream().allMatch(t -> t.toLocalTime().equals(LocalTime.MIDNIGHT));
    return input.files().stream()
        .map(file -> times.get(file.argument()))
        .map(time -> lit(dates ? time.toLocalDate() : time))
        .toArray(Column[]::new);
  }

  /** The versions, sorted by key and time. */
  Dataset<Row> versions() {
    Dataset<Row> versions = apply();
    Column from = col(Roles.FROM);
    Column to = col(Roles.TO);
    if (options.asOf != null) {
      Column then = lit(onScale("--as-of", options.asOf));
      versions = versions.where(from.leq(then).and(to.isNull().or(to.gt(then))));
    }
    if (options.openEnd != null) {
      versions = versions.withColumn(Roles.TO, coalesce(to, openEnd(options.openEnd)));
    }
    return versions.orderBy(
        Stream.concat(roles.keys.stream().map(Names::column), Stream.of(from))
            .toArray(Column[]::new));
  }

  private Dataset<Row> apply() {
    List<Column> feed = new ArrayList<>();
    for (String name : roles.shown) {
      Column cells = columns.shown(name);
      if (roles.keys.contains(name)) {
        cells = input.refusing(cells.isNull(), "The key " + name + " is empty.", cells);
      }
      feed.add(cells.as(name));
    }
    feed.add(checkedTime().as(TIME));
    feed.add(
        roles
            .deletionMark
            .map(mark -> mark.test(input, columns.shown(mark.column())))
            .orElse(lit(false))
            .as(DELETED));
    List<Column> ranks = new ArrayList<>(roles.tieBreaks.stream().map(columns::rank).toList());
    if (options.lineOrder) {
      ranks.addAll(List.of(col(Input.FILE), col(Input.LINE)));
    }
    String[] rankNames = new String[ranks.size()];
    for (int i = 0; i < rankNames.length; i++) {
      rankNames[i] = RANK + i;
      feed.add(ranks.get(i).as(rankNames[i]));
    }

    HistoryRules rules =
        HistoryRules.keys(roles.keys.toArray(String[]::new))
            .sequenceBy(TIME, rankNames)
            .deleteWhen(col(DELETED))
            .columns(roles.shown.toArray(String[]::new))
            .track(roles.tracked.toArray(String[]::new));
    Dataset<Row> rows = input.rows().select(feed.toArray(Column[]::new));
    return options.snapshots
        ? rules.applySnapshots(rows, rows.sparkSession().range(1).select(explode(array(snapshots))))
        : rules.applyChanges(rows);
  }

  private Column checkedTime() {
    Column checked =
        input.refusing(
            time.isNull(),
            "The row has no time in %s. --time may list a further column to fall back on."
                .formatted(String.join(" or ", roles.times)),
            time);
    return options.openEnd == null
        ? checked
        : input.refusing(
            time.geq(openEnd(options.openEnd)), "The time is not before --open-end.", checked);
  }

  private Column openEnd(String text) {
    Object end = onScale("--open-end", text);
    if (timeType.equals(DateType) && !((LocalDateTime) end).toLocalTime().equals(LocalTime.MIN)) {
      throw new BadInput("--open-end has a time of day, but the history has only dates.");
    }
    return lit(end).cast(timeType);
  }

  /** An argument as an instant if the history has instants, and otherwise as a local time. */
  private Object onScale(String option, String text) {
    IsoTime parsed = IsoTime.parse(text);
    if (parsed == null || parsed.isFinerThanMicros()) {
      throw new BadInput(
          "%s takes a time like 2026-01-31 or 2026-01-31 09:30:00, and not '%s'.", option, text);
    }
    if (timeType.equals(TimestampType)) {
      return parsed.in(requireNonNullElse(options.zone, UTC)).toInstant();
    }
    if (parsed.offset() != null) {
      throw new BadInput("%s has a UTC offset, but the history's times have none.", option);
    }
    return parsed.local();
  }
}
