package dev.varve.sql.internal.statement.stage.load;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.TEXT_TOO_LONG;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.staged.FormatOption;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedRecord;
import dev.varve.sql.internal.file.staged.StagedType;
import dev.varve.sql.internal.physical.ExpressionPlan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.ExactCast;
import dev.varve.sql.internal.statement.stage.StageColumns;
import dev.varve.sql.internal.statement.stage.StageOptions;
import dev.varve.sql.internal.statement.stage.StagePlace;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.variant.Variant;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns a file's records into the columns that a COPY fills: by position, by name, or by a select
 * list. It works on many records at once, and fails if any one of them does not fit.
 */
final class RowMapping {
  /** A record does not fit. */
  static final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final ErrorCode code;
    final String detail;
    final @Nullable String column;

    Misfit(ErrorCode code, String detail, @Nullable String column) {
      super(detail, null, false, false);
      this.code = code;
      this.detail = detail;
      this.column = column;
    }
  }

  /**
   * Some records of one file.
   *
   * @param width the number of fields in the file's first record
   */
  record Chunk(StagedFile file, List<String> header, int width, List<StagedRecord> records) {}

  /** Where the values of one column come from. */
  private record Feed(SqlType type, Function<Chunk, Column> cells) {}

  private static final ImmutableSet<ErrorCode> ABOUT_A_VALUE =
      Sets.immutableEnumSet(
          INVALID_VALUE,
          INVALID_ARGUMENT,
          OUT_OF_RANGE,
          TEXT_TOO_LONG,
          DIVISION_BY_ZERO,
          INVALID_PERIOD);

  private final StatementContext context;
  private final SchemaObject<TableDefinition> table;
  private final StagedFormat format;
  private final Formats formats;
  private final boolean truncates;
  private final boolean countsFields;
  private final List<TableColumn> targets;
  private final List<Feed> feeds;

  RowMapping(
      Copy.FromStage copy,
      Options options,
      StagePlace place,
      SchemaObject<TableDefinition> table,
      StagedFormat format,
      StatementContext context) {
    this.context = context;
    this.table = table;
    this.format = format;
    this.formats = format.formats(context.settings());
    this.truncates =
        StageOptions.isSet(options, "TRUNCATECOLUMNS")
            || !options.find("ENFORCE_LENGTH").map(Option::bool).orElse(true);
    this.countsFields = isCsv() && copy.transform().isEmpty();
    this.targets = targets(copy.columns(), table.definition());
    Optional<Option> matching = matching(options);
    if (matching.isEmpty()) {
      StageColumns.refuseParsedHeader(format);
      Optional<Option> metadata = options.find("INCLUDE_METADATA");
      if (metadata.isPresent()) {
        throw metadata.get().mustBe("used with MATCH_BY_COLUMN_NAME");
      }
      this.feeds =
          copy.transform().isEmpty() ? byPosition() : bySelectList(copy.transform(), place);
    } else if (!copy.transform().isEmpty()) {
      throw matching.get().mustBe("NONE in a COPY that has a SELECT");
    } else if (isCsv() && !format.is(FormatOption.PARSE_HEADER)) {
      throw matching.get().mustBe("NONE for CSV, unless the file format has PARSE_HEADER = TRUE");
    } else {
      this.feeds = byName(isCaseSensitive(matching.get()), options, place);
    }
    // With no records, this finds only the types that cannot be converted at all.
    for (int i = 0; i < targets.size(); i++) {
      try {
        convert(Column.nulls(0), feeds.get(i).type(), targets.get(i));
      } catch (SqlError e) {
        throw e.inside("column " + targets.get(i).name());
      }
    }
  }

  /** MATCH_BY_COLUMN_NAME, unless it is NONE. */
  static Optional<Option> matching(Options options) {
    return options
        .find("MATCH_BY_COLUMN_NAME")
        .filter(one -> !one.oneOf("CASE_SENSITIVE", "CASE_INSENSITIVE", "NONE").equals("NONE"));
  }

  static boolean isCaseSensitive(Option matching) {
    return matching.text().equalsIgnoreCase("CASE_SENSITIVE");
  }

  List<TableColumn> targets() {
    return targets;
  }

  private boolean isCsv() {
    return format.type() == StagedType.CSV;
  }

  private static List<TableColumn> targets(List<Name> names, TableDefinition table) {
    List<TableColumn> targets = new ArrayList<>();
    for (Name name : names) {
      if (targets.contains(table.column(name))) {
        throw INVALID_QUERY.error("The column %s is listed twice.", name).at(name.position());
      }
      targets.add(table.storedColumn(name));
    }
    return targets.isEmpty() ? table.storedColumns() : targets;
  }

  private List<Feed> byPosition() {
    if (!isCsv() && (targets.size() != 1 || !targets.get(0).type().isSemiStructured())) {
      throw INVALID_QUERY.error(
          "A %s file fills one column, of type VARIANT, OBJECT or ARRAY. To fill others, set"
              + " MATCH_BY_COLUMN_NAME, or load FROM (SELECT $1:name, ... FROM @stage).",
          format.type());
    }
    SqlType type = isCsv() ? SqlType.VARCHAR : SqlType.VARIANT;
    return IntStream.range(0, targets.size())
        .mapToObj(
            i -> new Feed(type, chunk -> StageColumns.column(chunk.records(), one -> one.field(i))))
        .toList();
  }

  private List<Feed> bySelectList(List<SqlNode> items, StagePlace place) {
    if (isCsv() && items.stream().anyMatch(Star.class::isInstance)) {
      throw INVALID_QUERY.error(
          "A CSV file has no columns for * to select. Write $1, $2 and so on.");
    }
    if (items.size() != targets.size()) {
      throw INVALID_QUERY.error(
          "The SELECT gives %d values, but there are %d columns to fill. List them after the table's name.",
          items.size(), targets.size());
    }
    StageColumns columns = new StageColumns(place, format, highestPosition(items), context.now());
    List<Feed> result = new ArrayList<>();
    for (SqlNode item : items) {
      SqlNode expression =
          item instanceof Star ? new SqlIdentifier("$1", item.getParserPosition()) : item;
      ExpressionPlan plan =
          Planner.planExpression(expression, columns.fields(), context.namespace());
      result.add(
          new Feed(
              plan.type(),
              chunk ->
                  plan.evaluate(columns.of(chunk.records(), chunk.file()), context.environment())));
    }
    return result;
  }

  private static int highestPosition(List<SqlNode> items) {
    return items.stream()
        .flatMap(item -> SyntaxTrees.nodes(item).stream())
        .filter(node -> node instanceof SqlIdentifier name && name.isSimple())
        .map(node -> ((SqlIdentifier) node).getSimple())
        .filter(name -> name.matches("\\$[0-9]{1,9}"))
        .mapToInt(name -> Integer.parseInt(name.substring(1)))
        .reduce(1, Math::max);
  }

  private List<Feed> byName(boolean caseSensitive, Options options, StagePlace place) {
    List<Feed> result = new ArrayList<>();
    for (TableColumn target : targets) {
      Predicate<String> matches =
          caseSensitive ? target.name()::equals : target.name()::equalsIgnoreCase;
      result.add(isCsv() ? underHeading(matches) : member(matches, target));
    }
    StageColumns columns = new StageColumns(place, format, 1, context.now());
    String[] known = StageColumns.METADATA.stream().map(Field::name).toArray(String[]::new);
    for (Option option :
        options.find("INCLUDE_METADATA").map(Option::nested).orElse(Options.NONE).list()) {
      int index = List.of(known).indexOf(option.oneOf(known));
      result.set(
          TableDefinition.indexOf(
              new Name(option.name(), option.position()),
              Lists.transform(targets, TableColumn::name)),
          new Feed(
              StageColumns.METADATA.get(index).type(),
              chunk -> columns.metadata(index, chunk.records(), chunk.file())));
    }
    return result;
  }

  private static Feed underHeading(Predicate<String> matches) {
    return new Feed(
        SqlType.VARCHAR,
        chunk -> {
          int index = chunk.header().indexOf(only(chunk.header(), matches));
          return StageColumns.column(chunk.records(), one -> one.field(index));
        });
  }

  /** Each value is converted by its own type, as the members of one name may differ in that. */
  private Feed member(Predicate<String> matches, TableColumn target) {
    SqlType type = target.type().widened();
    return new Feed(
        type,
        chunk ->
            StageColumns.column(
                chunk.records(),
                record -> {
                  Map<String, Variant> members =
                      record.field(0) instanceof Variant one ? one.members() : Map.of();
                  Variant value = members.get(only(members.keySet(), matches));
                  return value == null ? null : type.cell(memberAs(type, value));
                }));
  }

  private @Nullable Object memberAs(SqlType type, Variant value) {
    Object scalar = value.scalar();
    if (scalar instanceof String written) {
      String text = format.is(FormatOption.TRIM_SPACE) ? written.strip() : written;
      return format.texts(FormatOption.NULL_IF).contains(text)
          ? null
          : Conversions.convert(Variant.of(text), type, formats);
    } else if (value.type() == Variant.Type.NULL_VALUE
        || (scalar != null && format.texts(FormatOption.NULL_IF).contains(scalar.toString()))) {
      return null;
    }
    boolean betweenInstants =
        scalar instanceof Temporal && !(scalar instanceof LocalTime) && type.isTemporal();
    return Conversions.convert(betweenInstants ? requireNonNull(scalar) : value, type, formats);
  }

  /** The one name that matches, or null. */
  private static @Nullable String only(Collection<String> names, Predicate<String> matches) {
    String found = null;
    for (String name : names) {
      if (matches.test(name)) {
        if (found != null) {
          throw INVALID_VALUE.error("Both '%s' and '%s' match it.", found, name);
        }
        found = name;
      }
    }
    return found;
  }

  /** A column for each of the {@link #targets}. */
  RowBatch apply(Chunk chunk) {
    chunk.records().forEach(record -> checkShape(record, chunk.width()));
    Column[] columns = new Column[targets.size()];
    for (int i = 0; i < columns.length; i++) {
      TableColumn target = targets.get(i);
      try {
        columns[i] = convert(feeds.get(i).cells().apply(chunk), feeds.get(i).type(), target);
      } catch (SqlError e) {
        throw ABOUT_A_VALUE.contains(e.code())
            ? new Misfit(e.code(), e.detail(), target.name())
            : e;
      }
      if (target.notNull() && columns[i].nullRows().length > 0) {
        throw new Misfit(NULL_NOT_ALLOWED, "NULL result in a non-nullable column.", target.name());
      }
    }
    return RowBatch.of(chunk.records().size(), columns);
  }

  private void checkShape(StagedRecord record, int width) {
    if (record.fault() != null) {
      throw new Misfit(BAD_FILE, record.fault(), null);
    } else if (!countsFields) {
      return;
    }
    boolean likeTable = format.is(FormatOption.ERROR_ON_COLUMN_COUNT_MISMATCH);
    int expected = likeTable ? targets.size() : width;
    if (record.fields().size() == expected) {
      return;
    }
    throw new Misfit(
        BAD_FILE,
        record.text().length() == 0
            ? "The line is blank. Set SKIP_BLANK_LINES = TRUE to skip such lines."
            : String.format(
                Locale.ROOT,
                "Number of columns in file (%d) does not match that of the %s (%d). Check"
                    + " FIELD_DELIMITER and FIELD_OPTIONALLY_ENCLOSED_BY, or %s.",
                record.fields().size(),
                likeTable ? "corresponding table" : "first record",
                expected,
                record.fields().size() == width
                    ? "set ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE"
                    : "load records of any length FROM (SELECT $1, $2, ... FROM @stage)"),
        null);
  }

  /** As an INSERT converts, except that text is read as JSON, and may be cut to fit. */
  @CanIgnoreReturnValue
  private Column convert(Column cells, SqlType from, TableColumn target) {
    SqlType to = target.type();
    if (from.kind() == SqlType.Kind.VARCHAR && to.isSemiStructured()) {
      return Cast.of(SqlType.VARIANT, to).apply(eachText(cells, Json::parse), formats);
    } else if (truncates && to.kind() == SqlType.Kind.VARCHAR) {
      return eachText(
          Cast.of(from, to.widened()).apply(cells, formats), text -> cut(text, to.precision()));
    }
    ExactCast exact = ExactCast.intoPeriod(from, target, table);
    return exact == null ? Cast.of(from, to).apply(cells, formats) : exact.apply(cells, formats);
  }

  private static Column eachText(Column cells, Function<String, @Nullable Object> change) {
    ColumnBuilder changed = new ColumnBuilder(cells.size());
    for (int row = 0; row < cells.size(); row++) {
      changed.add(cells.get(row) instanceof String text ? change.apply(text) : null);
    }
    return changed.build();
  }

  private static String cut(String text, int length) {
    return CodePoints.length(text) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length));
  }
}
