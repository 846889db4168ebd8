package dev.varve.sql.internal.file.staged;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.file.staged.FormatOption.FIELD_DELIMITER;
import static dev.varve.sql.internal.file.staged.FormatOption.RECORD_DELIMITER;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.file.parquet.ParquetFile;
import dev.varve.sql.internal.file.parquet.ParquetReading;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.FormatParameter;
import dev.varve.sql.internal.type.Formats;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file format: a type, and those of its options that were given. */
public record StagedFormat(StagedType type, Map<FormatOption, List<String>> given) {
  /** What applies where nothing names a format. */
  public static final StagedFormat DEFAULT = of(StagedType.CSV);

  public StagedFormat {
    given = Map.copyOf(given);
  }

  public static StagedFormat of(StagedType type) {
    return new StagedFormat(type, Map.of());
  }

  /** This format with one option set, by its upper-case name. */
  public StagedFormat with(String name, List<String> value) {
    List<String> known = Lists.transform(FormatOption.of(type), FormatOption::name);
    if (!known.contains(name)) {
      throw INVALID_OPTION.error(
          "%s is not an option of a file format of type %s.%s",
          name, type, Suggestions.didYouMean(name, known));
    }
    FormatOption option = FormatOption.valueOf(name);
    Map<FormatOption, List<String>> all = new HashMap<>(given);
    all.put(option, option.checked(value, type));
    return new StagedFormat(type, all);
  }

  /** This format, unless its options contradict each other. */
  public StagedFormat consistent() {
    String field = text(FIELD_DELIMITER);
    String record = text(RECORD_DELIMITER);
    if (!field.isEmpty()
        && !record.isEmpty()
        && (field.contains(record) || record.contains(field))) {
      throw INVALID_OPTION.error("FIELD_DELIMITER and RECORD_DELIMITER cannot hold one another.");
    }
    if (is(FormatOption.PARSE_HEADER) && skippedLines() > 0) {
      throw INVALID_OPTION.error("SKIP_HEADER cannot be combined with PARSE_HEADER = TRUE.");
    }
    return this;
  }

  public List<String> texts(FormatOption option) {
    return given.getOrDefault(option, option.defaultValue());
  }

  public String text(FormatOption option) {
    return texts(option).get(0);
  }

  public boolean is(FormatOption flag) {
    return text(flag).equals("true");
  }

  int skippedLines() {
    return Integer.parseInt(text(FormatOption.SKIP_HEADER));
  }

  /** A session's formats, overridden by DATE_FORMAT and its like, for reading and for writing. */
  public Formats formats(Formats session) {
    Map<FormatParameter, String> values = new EnumMap<>(FormatParameter.class);
    for (FormatParameter parameter : FormatParameter.values()) {
      String own = "AUTO";
      if (parameter.name().endsWith("_FORMAT")) {
        own = text(FormatOption.valueOf(parameter.name().replaceFirst("_.*", "_FORMAT")));
      }
      values.put(parameter, own.equals("AUTO") ? session.parameter(parameter) : own);
    }
    return Formats.of(session.zone(), values);
  }

  /**
   * The records of a file. A record that is malformed is given with its fault. A file that is, such
   * as a broken archive, fails with BAD_FILE, at once or while it is iterated.
   */
  public StagedRecords read(String name, byte[] bytes) {
    return switch (type) {
      case CSV -> StagedCsvReader.open(StagedText.of(name, bytes, this), this);
      case JSON -> StagedJsonReader.open(StagedText.of(name, bytes, this), this);
      case PARQUET -> readParquet(name, Compression.detect(name, bytes).unpack(name, bytes));
      case AVRO, ORC, XML ->
          throw NOT_SUPPORTED.error("Reading %s is not supported. Use CSV, JSON or PARQUET.", type);
    };
  }

  /** Each row is one object. */
  private StagedRecords readParquet(String name, byte[] bytes) {
    boolean vectorized = is(FormatOption.USE_VECTORIZED_SCANNER);
    ParquetFile file =
        ParquetFile.open(
            name,
            bytes,
            new ParquetReading(
                vectorized || is(FormatOption.USE_LOGICAL_TYPE),
                !vectorized && is(FormatOption.BINARY_AS_TEXT),
                /* classicNesting= */ !vectorized,
                /* shortFloats= */ false));
    List<Field> fields = file.fields();
    Iterator<List<@Nullable Object>> rows = file.rows();
    Iterator<StagedRecord> records =
        new AbstractIterator<>() {
          private int number;

          @Override
          protected @Nullable StagedRecord computeNext() {
            if (!rows.hasNext()) {
              return endOfData();
            }
            number++;
            return new StagedRecord(number, number, List.of(file.asObject(rows.next())), null, "");
          }
        };
    List<StagedRecords.Declared> columns =
        IntStream.range(0, fields.size())
            .mapToObj(i -> new StagedRecords.Declared(fields.get(i), !file.isRequired(i)))
            .toList();
    return new StagedRecords(columns, records);
  }
}
