package dev.varve.sql.internal.statement.copy;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.read.ColumnType;
import dev.varve.sql.internal.file.read.DataFile;
import dev.varve.sql.internal.file.read.DataFile.Request;
import dev.varve.sql.internal.file.read.FileColumn;
import dev.varve.sql.internal.file.read.FileRows;
import dev.varve.sql.internal.file.scan.ColumnNames;
import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.ExactCast;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.copy.LoadOptions.Matching;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** COPY INTO a table. Columns are matched by name if the file has a header, or else by position. */
final class LoadCommand implements Command<Copy.Load> {
  private static final ImmutableList<Field> RESULT =
      ImmutableList.of(
          new Field("file", SqlType.VARCHAR),
          new Field("status", SqlType.VARCHAR),
          new Field("rows_parsed", SqlType.INTEGER),
          new Field("rows_loaded", SqlType.INTEGER));

  /** A file, and for each of the table's columns that it fills, where from. */
  private record Source(DataFile file, Map<TableColumn, FileColumn> columns) {}

  @Override
  public Output run(Copy.Load statement, StatementContext context) {
    LoadOptions options = LoadOptions.of(statement.options(), context.settings());
    TableWriter writer = context.inserter(statement.table());
    TableDefinition table = writer.definition();
    InputFile input = Location.of(context.evaluate(statement.path()), context).input(context);
    List<TableColumn> targets = targets(statement, table);
    Source source = open(input, options, targets);

    for (TableColumn target : targets) {
      if (!source.columns.containsKey(target)
          && target.defaultValue() == null
          && source.file.size() > 0) {
        context.warn(input.name() + " has no column " + target.name() + ", which is left NULL");
      }
    }
    List<Request> requests = new ArrayList<>();
    source.columns.forEach(
        (target, column) ->
            requests.add(
                new Request(Optional.of(column), ColumnType.of(readAs(target, column, table)))));
    FileRows read = source.file.read(requests, options.formats());
    source.file.warnings().forEach(context::warn);
    List<TableColumn> filled = List.copyOf(source.columns.keySet());
    requireValues(filled, read, input);
    int[] indexes = Ints.toArray(filled.stream().map(table.columns()::indexOf).toList());
    Column[] cells = new Column[filled.size()];
    for (int i = 0; i < cells.length; i++) {
      ExactCast exact =
          ExactCast.intoPeriod(requests.get(i).type().sql(), filled.get(i), writer.table());
      try {
        cells[i] =
            exact == null
                ? read.rows().column(i)
                : exact.apply(read.rows().column(i), options.formats());
      } catch (SqlError e) {
        throw e.inside("column " + filled.get(i).name() + " of " + input.name());
      }
    }
    writer.insert(writer.complete(indexes, RowBatch.of(read.rows().size(), cells)));
    long count = read.rows().size();
    RowBatch result =
        RowBatch.of(
            1, Column.of(input.name()), Column.of("LOADED"), Column.of(count), Column.of(count));
    return new Output(RESULT, result, count);
  }

  @Override
  public List<Field> describe(Copy.Load statement, StatementContext context) {
    return RESULT;
  }

  /** A history's period is read with all its digits, so that rounding them away is noticed. */
  private static SqlType readAs(TableColumn target, FileColumn column, TableDefinition table) {
    Validity validity = table.validity();
    if (validity == null || !validity.includes(target.field())) {
      return target.type();
    }
    if (target.type().isTimestamp()) {
      return target.type().widened();
    }
    return ColumnType.inferTime(List.of(column)).sql().isTimestamp()
        ? SqlType.TIMESTAMP_NTZ
        : target.type();
  }

  private static List<TableColumn> targets(Copy.Load statement, TableDefinition table) {
    List<TableColumn> targets = new ArrayList<>();
    for (Name name : statement.columns()) {
      if (targets.contains(table.column(name))) {
        throw INVALID_QUERY.error("The column %s is listed twice.", name).at(name.position());
      }
      targets.add(table.storedColumn(name));
    }
    return targets.isEmpty() ? table.storedColumns() : targets;
  }

  private static Source open(InputFile input, LoadOptions options, List<TableColumn> targets) {
    boolean wholeRecords =
        targets.size() == 1
            && targets.get(0).type().isSemiStructured()
            && options.matching() == Matching.NONE;
    DataFile file =
        wholeRecords
            ? DataFile.openRecords(input, options.reading())
            : DataFile.open(input, options.reading());
    if (options.byPosition() || (wholeRecords && !file.isSheet())) {
      return byPosition(file, options, targets);
    }
    if (file.isJson() && file.size() == 0) {
      return new Source(file, Map.of());
    }
    if (file.columnNames().stream().allMatch(name -> find(name, targets, options) < 0)
        && !options.reading().has(ReadOption.HEADER)
        && file.headerLooksLikeData()) {
      DataFile headless = DataFile.open(input, options.reading().with(ReadOption.HEADER, "false"));
      return byPosition(headless, options, targets);
    }
    return byName(file.requireHeader(), options, targets);
  }

  private static Source byPosition(DataFile file, LoadOptions options, List<TableColumn> targets) {
    List<FileColumn> columns = file.columns();
    if (columns.size() != targets.size() && file.size() > 0 && !options.reading().isRagged()) {
      throw BAD_FILE.error(
          "The rows of %s have %d fields, but there are %d columns to fill. List the file's columns"
              + " after the table's name.",
          file.name(), columns.size(), targets.size());
    }
    Map<TableColumn, FileColumn> matched = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(columns.size(), targets.size()); i++) {
      matched.put(targets.get(i), columns.get(i));
    }
    return new Source(file, matched);
  }

  private static Source byName(DataFile file, LoadOptions options, List<TableColumn> targets) {
    List<String> names = targets.stream().map(TableColumn::name).toList();
    Map<TableColumn, FileColumn> matched = new LinkedHashMap<>();
    for (FileColumn column : file.columns()) {
      int index = find(column.name(), targets, options);
      if (index >= 0 && matched.put(targets.get(index), column) != null) {
        throw BAD_FILE.error("Two columns of %s match %s.", file.name(), names.get(index));
      }
      if (index < 0 && options.matching() == Matching.NONE && !column.isIncidental()) {
        throw BAD_FILE.error(
            "%s has a column '%s', which is not among %s.%s Set MATCH_BY_COLUMN_NAME ="
                + " CASE_INSENSITIVE to skip such columns%s.",
            file.name(),
            column.name(),
            String.join(", ", names),
            Suggestions.didYouMean(column.name(), names),
            !file.isSheet()
                ? ""
                : ", or SKIP_HEADER = 1 (0 if there is no header) to load by position");
      }
    }
    if (matched.isEmpty()) {
      throw BAD_FILE.error("%s has none of the columns %s.", file.name(), String.join(", ", names));
    }
    return new Source(file, matched);
  }

  private static int find(String name, List<TableColumn> targets, LoadOptions options) {
    List<String> names = targets.stream().map(TableColumn::name).toList();
    return options.matching() == Matching.CASE_SENSITIVE
        ? names.indexOf(name)
        : ColumnNames.indexOf(name, names);
  }

  /** The table checks this too, but knows no lines. */
  private static void requireValues(List<TableColumn> columns, FileRows read, InputFile input) {
    for (int index = 0; index < columns.size(); index++) {
      Column cells = read.rows().column(index);
      for (int row = 0; columns.get(index).notNull() && row < cells.size(); row++) {
        if (cells.isNull(row)) {
          throw NULL_NOT_ALLOWED.error(
              "%s, line %d: The column %s is NOT NULL, but its field is empty.",
              input.name(), read.line(row), columns.get(index).name());
        }
      }
    }
  }
}
