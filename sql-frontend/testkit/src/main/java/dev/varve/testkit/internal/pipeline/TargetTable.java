package dev.varve.testkit.internal.pipeline;

import dev.varve.sql.internal.parser.Parser;
import dev.varve.testkit.internal.pipeline.TargetSpec.Validity;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table to judge, and how it shows the source's columns. A step may create or replace it, so
 * its columns are looked up by name in whatever it holds at the time.
 */
public final class TargetTable {
  private final TableName name;
  private final TargetSpec spec;
  private final Places places;
  private final Kind timeKind;
  private final List<ResultColumn> key;
  private final List<ResultColumn> attributes;
  private final List<ResultColumn> judged;
  private final List<ResultColumn> tracked;
  private final Map<ResultColumn, String> renamed = new LinkedHashMap<>();

  public TargetTable(TableName name, TargetSpec spec, SourceTable source, Places places) {
    this.name = name;
    this.spec = spec;
    this.places = places;
    ColumnFinder all = finder(source, source.columns());
    spec.columns().forEach((from, to) -> renamed.put(all.find("target.columns." + from, from), to));
    ColumnFinder roles = finder(source, source.attributes());
    spec.ignore().forEach(column -> roles.claim("target.ignore", column));
    timeKind = source.time() == null ? Kind.TIMESTAMP : source.time().kind();
    key = source.key();
    attributes = source.attributes();
    judged = roles.unclaimed();
    tracked =
        spec.track().isEmpty()
            ? judged
            : spec.track().stream().map(column -> roles.claim("target.track", column)).toList();
  }

  private TargetTable(TargetTable other, List<ResultColumn> judged) {
    this.name = other.name;
    this.spec = other.spec;
    this.places = other.places;
    this.timeKind = other.timeKind;
    this.key = other.key;
    this.attributes = other.attributes;
    this.judged = judged;
    this.tracked = other.tracked;
    this.renamed.putAll(other.renamed);
  }

  TargetTable ignoring(List<ResultColumn> ignored) {
    return new TargetTable(this, judged.stream().filter(one -> !ignored.contains(one)).toList());
  }

  private ColumnFinder finder(SourceTable source, List<ResultColumn> columns) {
    return new ColumnFinder(source.name(), new ResultTable(columns, List.of()), places);
  }

  public TableName name() {
    return name;
  }

  /** Null for a type 1 table. */
  public @Nullable Validity validity() {
    return spec.validity();
  }

  /** The source's attributes that are judged. */
  public List<ResultColumn> judged() {
    return judged;
  }

  public List<ResultColumn> unjudged() {
    return attributes.stream().filter(column -> !judged.contains(column)).toList();
  }

  /** The places among the judged attributes of those whose changes start a version. */
  public List<Integer> tracked() {
    return IntStream.range(0, judged.size())
        .filter(i -> tracked.contains(judged.get(i)))
        .boxed()
        .toList();
  }

  /** The column that shows a source's column. */
  Optional<ResultColumn> counterpart(ResultTable contents, ResultColumn source) {
    return renamed.containsKey(source)
        ? contents.find(renamed.get(source))
        : contents
            .find('"' + source.name().replace("\"", "\"\"") + '"')
            .or(() -> contents.find(source.name()));
  }

  /** The roles of the table's columns. */
  public Layout layout(ResultTable contents) {
    ColumnFinder columns = new ColumnFinder(name, contents, places);
    Validity validity = spec.validity();
    ResultColumn from =
        validity == null ? null : instant(columns, "target.valid_from", validity.from());
    ResultColumn to = validity == null ? null : instant(columns, "target.valid_to", validity.to());
    String current = validity == null ? null : validity.isCurrent();
    return new Layout(
        key.stream().map(column -> shown(contents, columns, column)).toList(),
        judged.stream().map(column -> shown(contents, columns, column)).toList(),
        from,
        to,
        current == null ? null : columns.claim("target.is_current", current),
        spec.deleted() == null ? null : columns.claim("target.deleted", spec.deleted()));
  }

  /** The layout that the description suggests, for a table that has never been seen. */
  public Layout presumedLayout() {
    Validity validity = spec.validity();
    UnaryOperator<ResultColumn> shown =
        column ->
            renamed.containsKey(column) ? presumed(renamed.get(column), column.kind()) : column;
    String current = validity == null ? null : validity.isCurrent();
    return new Layout(
        key.stream().map(shown).toList(),
        judged.stream().map(shown).toList(),
        validity == null ? null : presumed(validity.from(), timeKind),
        validity == null ? null : presumed(validity.to(), timeKind),
        current == null ? null : presumed(current, Kind.BOOLEAN),
        spec.deleted() == null ? null : presumed(spec.deleted(), Kind.BOOLEAN));
  }

  private static ResultColumn presumed(String name, Kind kind) {
    return new ResultColumn(Parser.parseName(name).last(), kind, kind.name(), 0, 0);
  }

  /** The rows, in no particular order. */
  List<TargetRow> rows(ResultTable contents, Layout layout) {
    List<List<@Nullable Object>> keys = contents.select(layout.key()).rows();
    List<List<@Nullable Object>> values = contents.select(layout.values()).rows();
    List<TargetRow> rows = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      rows.add(
          new TargetRow(
              ResultColumn.cells(key, keys.get(i)),
              ResultColumn.cells(judged, values.get(i)),
              (LocalDateTime) cell(contents, i, layout.from(), Kind.TIMESTAMP),
              (LocalDateTime) cell(contents, i, layout.to(), Kind.TIMESTAMP),
              (Boolean) cell(contents, i, layout.current(), Kind.BOOLEAN),
              Boolean.TRUE.equals(cell(contents, i, layout.deleted(), Kind.BOOLEAN))));
    }
    return rows;
  }

  private ResultColumn shown(ResultTable contents, ColumnFinder columns, ResultColumn source) {
    if (renamed.containsKey(source)) {
      return columns.find("target.columns", renamed.get(source));
    }
    String remedy =
        " If it has another name there, give that under target.columns"
            + (key.contains(source) ? "." : "; to leave it unjudged, list it under target.ignore.");
    return counterpart(contents, source)
        .orElseThrow(
            () ->
                places.mistake(
                    "target.table", contents.lacks(name.toString(), source.label()) + remedy));
  }

  private static ResultColumn instant(ColumnFinder columns, String field, String name) {
    ResultColumn column = columns.claim(field, name);
    // A column made from a bare NULL is text.
    if (!column.kind().isInstant() && column.kind() != Kind.TEXT && column.kind() != Kind.OTHER) {
      throw columns.wrongType(field, column, "a DATE or a timestamp");
    }
    return column;
  }

  private static @Nullable Object cell(
      ResultTable contents, int row, @Nullable ResultColumn column, Kind kind) {
    Object cell =
        column == null
            ? null
            : contents.rows().get(row).get(contents.columns().lastIndexOf(column));
    return cell == null ? null : kind.cell(cell).orElse(null);
  }

  /** The target's own columns for the key, the judged attributes and the bookkeeping. */
  public record Layout(
      List<ResultColumn> key,
      List<ResultColumn> values,
      @Nullable ResultColumn from,
      @Nullable ResultColumn to,
      @Nullable ResultColumn current,
      @Nullable ResultColumn deleted) {}
}
