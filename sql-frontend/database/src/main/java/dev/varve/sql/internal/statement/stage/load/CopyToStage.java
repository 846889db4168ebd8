package dev.varve.sql.internal.statement.stage.load;

import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedWriter;
import dev.varve.sql.internal.physical.ExpressionPlan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.stage.StageOptions;
import dev.varve.sql.internal.statement.stage.StagePlace;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** COPY INTO a stage. It writes all its files or none. */
final class CopyToStage implements Command<Copy.ToStage> {
  private static final long DEFAULT_FILE_SIZE = 16 << 20;

  /** Rows are unloaded in sets, so a smaller MAX_FILE_SIZE gives no smaller files. */
  private static final long LEAST_FILE_SIZE = 1 << 20;

  private static final ImmutableList<String> OPTIONS =
      ImmutableList.of(
          "FILE_FORMAT",
          "STORAGE_INTEGRATION",
          "HEADER",
          "OVERWRITE",
          "SINGLE",
          "MAX_FILE_SIZE",
          "INCLUDE_QUERY_ID",
          "DETAILED_OUTPUT",
          "VALIDATION_MODE");

  private record Unloaded(String key, StagedWriter.Written content, int rows) {}

  @Override
  public Output run(Copy.ToStage copy, StatementContext context) {
    StagePlace place = StagePlace.of(copy.location(), context);
    Options options = StageOptions.bind(copy.options(), context);
    options.allowOnly(OPTIONS, "COPY INTO a stage");
    place.checkIntegration(options);
    StagedFormat format = place.format(options);
    boolean overwrite = StageOptions.isSet(options, "OVERWRITE");
    boolean single = StageOptions.isSet(options, "SINGLE");
    boolean unique = copy.partition() != null || StageOptions.isSet(options, "INCLUDE_QUERY_ID");
    if (unique && (single || overwrite)) {
      throw INVALID_OPTION.error(
          "SINGLE and OVERWRITE cannot be combined with PARTITION BY or INCLUDE_QUERY_ID.");
    }
    long maxSize = options.find("MAX_FILE_SIZE").map(Option::integer).orElse(DEFAULT_FILE_SIZE);
    boolean validates =
        options.find("VALIDATION_MODE").map(mode -> mode.oneOf("RETURN_ROWS")).isPresent();

    Output result =
        query(copy.query(), validates ? context.rehearsal() : context, context.isRehearsal());
    StagedWriter writer =
        new StagedWriter(
            format, result.fields(), StageOptions.isSet(options, "HEADER"), context.settings());
    if (validates) {
      return result;
    }
    List<Unloaded> files = new ArrayList<>();
    partitions(copy.partition(), result, context)
        .forEach(
            (folder, rows) -> {
              String stem =
                  place.isFolder() || !folder.isEmpty()
                      ? place.keyOf(folder + "data")
                      : place.prefix();
              if (single) {
                files.add(single(stem, rows, writer, maxSize));
              } else {
                files.addAll(
                    split(unique ? stem + "_" + context.queryId() : stem, rows, writer, maxSize));
              }
            });
    Map<String, byte[]> contents = new LinkedHashMap<>();
    for (Unloaded file : files) {
      if (!overwrite && place.file(file.key()).isPresent()) {
        throw ALREADY_EXISTS.error(
            "Files already existing at the unload destination: %s. Add OVERWRITE = TRUE to replace them.",
            place.name(file.key()));
      }
      contents.put(file.key(), file.content().bytes());
    }
    place.store(contents);
    return report(files, place, StageOptions.isSet(options, "DETAILED_OUTPUT"))
        .withUpdateCount(result.rows().size());
  }

  @Override
  public List<Field> describe(Copy.ToStage copy, StatementContext context) {
    return run(copy, context).fields();
  }

  private static Output query(SqlNode query, StatementContext context, boolean onlyPlanned) {
    if (!onlyPlanned) {
      return context.query(query);
    }
    List<Field> fields = context.plan(query).fields();
    return Output.of(fields, RowBatch.empty(fields.size()));
  }

  /** The rows for each folder, whose name ends in a slash. No rows make no file. */
  private static Map<String, RowBatch> partitions(
      @Nullable SqlNode partition, Output result, StatementContext context) {
    RowBatch rows = result.rows();
    if (partition == null) {
      return rows.isEmpty() ? Map.of() : Map.of("", rows);
    }
    ExpressionPlan plan = Planner.planExpression(partition, result.fields(), context.namespace());
    if (plan.type().kind() != SqlType.Kind.VARCHAR) {
      throw TYPE_MISMATCH
          .error("PARTITION BY must give text, not a %s. Use TO_VARCHAR.", plan.type())
          .at(Positions.of(partition));
    }
    Column names = plan.evaluate(rows, context.environment());
    Map<String, List<Integer>> members = new TreeMap<>();
    for (int row = 0; row < rows.size(); row++) {
      String folder =
          CharMatcher.is('/').trimFrom(Objects.toString(names.get(row), "__NULL__")) + "/";
      members.computeIfAbsent(folder, key -> new ArrayList<>()).add(row);
    }
    return Maps.transformValues(members, some -> rows.pick(Ints.toArray(some)));
  }

  private static Unloaded single(String key, RowBatch rows, StagedWriter writer, long maxSize) {
    StagedWriter.Written content = writer.write(rows);
    if (content.bytes().length > Math.max(maxSize, LEAST_FILE_SIZE)) {
      throw LIMIT_EXCEEDED.error(
          "Max file size (%d) exceeded for unload single file mode. Raise MAX_FILE_SIZE.", maxSize);
    }
    return new Unloaded(key, content, rows.size());
  }

  private static List<Unloaded> split(
      String stem, RowBatch rows, StagedWriter writer, long maxSize) {
    StagedWriter.Written all = writer.write(rows);
    int count =
        (int) Math.min(rows.size(), all.bytes().length / Math.max(maxSize, LEAST_FILE_SIZE) + 1);
    List<Unloaded> files = new ArrayList<>();
    for (long part = 0; part < count; part++) {
      int[] some =
          IntStream.range(
                  (int) (part * rows.size() / count), (int) ((part + 1) * rows.size() / count))
              .toArray();
      files.add(
          new Unloaded(
              stem + "_0_0_" + part + writer.extension(),
              count == 1 ? all : writer.write(rows.pick(some)),
              some.length));
    }
    return files;
  }

  private static Output report(List<Unloaded> files, StagePlace place, boolean detailed) {
    if (detailed) {
      return new ListingColumns<Unloaded>()
          .text("FILE_NAME", file -> place.path(file.key()))
          .number("FILE_SIZE", file -> file.content().bytes().length)
          .number("ROW_COUNT", Unloaded::rows)
          .of(files);
    }
    return Output.counts(
        List.of("rows_unloaded", "input_bytes", "output_bytes"),
        files.stream().mapToLong(Unloaded::rows).sum(),
        files.stream().mapToLong(file -> file.content().rawSize()).sum(),
        files.stream().mapToLong(file -> file.content().bytes().length).sum());
  }
}
