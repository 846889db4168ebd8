package dev.varve.sql.internal.statement.copy;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.read.DataFile;
import dev.varve.sql.internal.session.Commands.TableSource;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code read_csv('path', option => value, ...)}, and likewise for the other formats. */
final class ReadFunction implements TableSource {
  private final String fileType;

  ReadFunction(String fileType) {
    this.fileType = fileType;
  }

  @Override
  public Output call(List<Value> positional, Map<String, Value> named, StatementContext context) {
    if (positional.size() != 1) {
      throw INVALID_ARGUMENT.error(
          "read_%s takes a path, and then options such as encoding => 'shift_jis'.", fileType);
    }
    ReadOptions options = ReadOptions.none(ReadFunction::spell).with(ReadOption.TYPE, fileType);
    for (Map.Entry<String, Value> option : named.entrySet()) {
      options = options.with(option(option.getKey()), texts(option.getKey(), option.getValue()));
    }
    DataFile file =
        DataFile.open(Location.of(positional.get(0), context).input(context), options)
            .requireHeader();
    DataFile.requireFittingOptions(List.of(file), only -> true);
    DataFile.Typed typed = file.readAll(column -> true);
    file.warnings().forEach(context::warn);
    return Output.of(typed.fields(), typed.rows());
  }

  private ReadOption option(String name) {

    List<String> known =
        EnumSet.complementOf(EnumSet.of(ReadOption.TYPE)).stream().map(ReadOption::name).toList();
    String upper = name.toUpperCase(Locale.ROOT);
    if (!known.contains(upper)) {
      throw INVALID_OPTION.error(
          "read_%s has no option %s.%s Its options are %s.",
          fileType,
          name,
          Suggestions.didYouMean(upper, known),
          String.join(", ", known).toLowerCase(Locale.ROOT));
    }
    return ReadOption.valueOf(upper);
  }

  private static List<String> texts(String option, Value argument) {
    Object value = argument.value();
    if (value == null) {
      throw INVALID_OPTION.error("The option %s cannot be NULL.", option);
    }
    return value instanceof Variant list
        ? list.elements().stream().map(item -> String.valueOf(item.scalar())).toList()
        : List.of(value.toString());
  }

  private static String spell(ReadOption option, String value) {
    return option.label() + " => " + CopyOptions.literal(value);
  }
}
