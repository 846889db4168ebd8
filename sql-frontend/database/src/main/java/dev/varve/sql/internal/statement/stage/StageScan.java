package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_FUNCTION;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedRecord;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Printing;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code SELECT ... FROM @stage}. A malformed record fails the query. */
final class StageScan {
  private static final int CHUNK = 8192;

  private StageScan() {}

  static Output read(List<Value> positional, Map<String, Value> named, StatementContext context) {
    if (positional.size() != 2 || !(positional.get(1).cell() instanceof Long highest)) {
      throw UNKNOWN_FUNCTION.error("A stage is read by FROM @stage.");
    }
    StagePlace place = StagePlace.of(positional.get(0), context);
    Options options = asOptions(named, context);
    StagedFormat format = StageOptions.withoutPlace(() -> place.format(options));
    StageColumns.refuseParsedHeader(format);
    StageColumns columns =
        new StageColumns(place, format, Ints.saturatedCast(highest), context.now());
    List<RowBatch> parts = new ArrayList<>();
    for (StagedFile file : StageOptions.withoutPlace(() -> place.files(options))) {
      String name = place.name(file.key());
      Iterators.partition(format.read(name, file.bytes()).records(), CHUNK)
          .forEachRemaining(
              records -> {
                context.environment().checkInterrupted();
                records.forEach(record -> requireWellFormed(record, name));
                parts.add(columns.of(records, file).materialize());
              });
    }
    List<Field> fields = columns.fields();
    return Output.of(fields, RowBatch.concat(fields.size(), parts).materialize());
  }

  static void requireWellFormed(StagedRecord record, String file) {
    if (record.fault() != null) {
      throw BAD_FILE.error("%s, line %d: %s", file, record.line(), record.fault());
    }
  }

  /** A function's named arguments as options, which have no place of their own. */
  static Options asOptions(Map<String, Value> named, StatementContext context) {
    List<Option> options = new ArrayList<>();
    named.forEach(
        (name, value) -> {
          if (value.cell() instanceof Variant list && list.type() == Variant.Type.ARRAY) {
            List<OptionValue> items =
                Lists.transform(
                    list.elements(),
                    one -> new OptionValue.Text(Printing.print(one, context.settings())));
            options.add(new Option(name, new OptionValue.Items(items), Position.START));
          } else if (value.castTo(SqlType.VARCHAR, context.settings()).cell()
              instanceof String text) {
            options.add(new Option(name, new OptionValue.Text(text), Position.START));
          }
        });
    return new Options(options);
  }
}
