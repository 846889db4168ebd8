package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.FILE_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedRecords;
import dev.varve.sql.internal.file.staged.StagedType;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.stage.InferredColumns.Found;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The table function INFER_SCHEMA. */
final class InferSchema {
  static final String FUNCTION = "INFER_SCHEMA";

  private static final ImmutableList<String> ARGUMENTS =
      ImmutableList.of(
          "LOCATION",
          "FILE_FORMAT",
          "FILES",
          "IGNORE_CASE",
          "MAX_FILE_COUNT",
          "MAX_RECORDS_PER_FILE",
          "KIND");

  private final StatementContext context;
  private final Options options;
  private final StagePlace place;
  private final StagedFormat format;
  private final boolean ignoresCase;

  private InferSchema(Value location, Options options, StatementContext context) {
    this.context = context;
    this.options = options;
    this.place = StagePlace.of(location, context);
    this.format = place.format(options);
    this.ignoresCase = StageOptions.isSet(options, "IGNORE_CASE");
  }

  static Output read(List<Value> positional, Map<String, Value> named, StatementContext context) {
    Value location = named.get("LOCATION");
    if (!positional.isEmpty() || location == null || !named.containsKey("FILE_FORMAT")) {
      throw INVALID_ARGUMENT.error(
          "Write INFER_SCHEMA(LOCATION => '@stage', FILE_FORMAT => 'name').");
    }
    return StageOptions.withoutPlace(
        () -> {
          Options options = StageScan.asOptions(named, context);
          options.allowOnly(ARGUMENTS, FUNCTION);
          options.find("KIND").ifPresent(kind -> kind.oneOf("STANDARD"));
          return new InferSchema(location, options, context).infer();
        });
  }

  private Output infer() {
    List<StagedFile> files =
        options
            .find("FILES")
            .map(names -> Lists.transform(names.texts(), this::file))
            .orElse(place.files(options));
    InferredColumns columns =
        new InferredColumns(format, ignoresCase, context.environment()::checkInterrupted);
    for (StagedFile file : files.subList(0, Math.min(files.size(), limit("MAX_FILE_COUNT")))) {
      String name = place.name(file.key());
      StagedRecords content = format.read(name, file.bytes());
      columns.add(
          content.columns(),
          Iterators.limit(content.records(), limit("MAX_RECORDS_PER_FILE")),
          name,
          place.path(file.key()));
    }
    return new ListingColumns<Found>()
        .text("COLUMN_NAME", one -> one.name)
        .text("TYPE", one -> InferredTypes.spelling(one.type))
        .column("NULLABLE", SqlType.BOOLEAN, one -> one.nullable)
        .text("EXPRESSION", one -> expression(one) + "::" + InferredTypes.spelling(one.type))
        .text("FILENAMES", one -> String.join(", ", one.files))
        .number("ORDER_ID", one -> one.order)
        .of(columns.all());
  }

  private StagedFile file(String name) {
    return place
        .file(place.keyInFiles(name))
        .orElseThrow(() -> FILE_ERROR.error("Remote file '%s' was not found.", name));
  }

  private int limit(String name) {
    Optional<Option> option = options.find(name);
    if (option.isPresent() && option.get().integer() < 1) {
      throw option.get().mustBe("at least 1");
    }
    return option.map(one -> Ints.saturatedCast(one.integer())).orElse(Integer.MAX_VALUE);
  }

  private String expression(Found column) {
    if (format.type() == StagedType.CSV) {
      return "$" + (column.order + 1);
    }
    return ignoresCase ? "GET_IGNORE_CASE ($1, " + column.name + ")" : "$1:" + column.name;
  }
}
