package dev.varve.sql.internal.file.staged;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.file.parquet.ParquetOutput;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.Printing;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes the rows of a query as a staged file. */
public final class StagedWriter {
  private final StagedFormat format;
  private final List<Field> fields;
  private final boolean header;
  private final Formats formats;

  /** A file's bytes, and how many they were before they were packed. */
  @SuppressWarnings("ArrayRecordComponent") // It is handed over, and never compared.
  public record Written(byte[] bytes, int rawSize) {}

  /** Fails if the format cannot hold such columns. */
  public StagedWriter(StagedFormat format, List<Field> fields, boolean header, Formats session) {
    this.format = format;
    this.fields = fields;
    this.header = header;
    this.formats = format.formats(session);
    switch (format.type()) {
      case CSV -> {}
      case JSON -> {
        if (fields.size() != 1 || !fields.get(0).type().isSemiStructured()) {
          throw INVALID_QUERY.error(
              "Only one column, of type VARIANT, OBJECT or ARRAY, can be unloaded as JSON. Select"
                  + " OBJECT_CONSTRUCT(*).");
        }
      }
      case PARQUET -> fields.forEach(StagedWriter::refuseZone);
      case AVRO, ORC, XML ->
          throw INVALID_OPTION.error(
              "Rows can be unloaded as CSV, JSON or PARQUET, not as %s.", format.type());
    }
  }

  private static void refuseZone(Field field) {
    if (field.type().isTimestamp() && field.type().kind() != SqlType.Kind.TIMESTAMP_NTZ) {
      throw TYPE_MISMATCH.error(
          "%s is a %s, which cannot be unloaded to Parquet. Cast it to TIMESTAMP_NTZ.",
          field.name(), field.type().kind());
    }
  }

  /** What the name of a file ends in, such as {@code .csv.gz}. */
  public String extension() {
    if (format.type() == StagedType.PARQUET) {
      return isSnappy() ? ".snappy.parquet" : ".parquet";
    }
    String given = format.text(FormatOption.FILE_EXTENSION);
    if (!given.isEmpty()) {
      return given.startsWith(".") ? given : "." + given;
    }
    return "." + format.type().name().toLowerCase(Locale.ROOT) + compression().extension();
  }

  public Written write(RowBatch rows) {
    if (format.type() == StagedType.PARQUET) {
      byte[] bytes = parquet(rows);
      return new Written(bytes, bytes.length);
    }
    byte[] text = (format.type() == StagedType.JSON ? json(rows) : csv(rows)).getBytes(UTF_8);
    if (text.length > Compression.MAX_BYTES) {
      throw LIMIT_EXCEEDED.error("A staged file may hold %,d bytes.", Compression.MAX_BYTES);
    }
    return new Written(compression().pack(text), text.length);
  }

  private Compression compression() {
    String given = format.text(FormatOption.COMPRESSION);
    return given.equals("AUTO") ? Compression.GZIP : Compression.valueOf(given);
  }

  private boolean isSnappy() {
    return switch (format.text(FormatOption.COMPRESSION)) {
      case "AUTO" -> format.is(FormatOption.SNAPPY_COMPRESSION);
      case "SNAPPY" -> true;
      case "NONE" -> false;
      default -> throw NOT_SUPPORTED.error("Parquet can be written with SNAPPY or NONE only.");
    };
  }

  private byte[] parquet(RowBatch rows) {
    List<Field> named =
        header
            ? fields
            : IntStream.range(0, fields.size())
                .mapToObj(i -> new Field("_COL_" + i, fields.get(i).type()))
                .toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      new ParquetOutput(isSnappy(), ParquetOutput.Nested.AS_TEXT, formats).write(named, rows, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private String json(RowBatch rows) {
    StringBuilder out = new StringBuilder();
    for (int row = 0; row < rows.size(); row++) {
      Object cell = rows.column(0).get(row);
      out.append(cell == null ? "null" : Json.compact((Variant) cell, formats)).append('\n');
    }
    return out.toString();
  }

  private String csv(RowBatch rows) {
    StringBuilder out = new StringBuilder();
    String delimiter = format.text(FormatOption.FIELD_DELIMITER);
    String recordEnd = format.text(FormatOption.RECORD_DELIMITER);
    String nullText = Iterables.getFirst(format.texts(FormatOption.NULL_IF), "");
    if (header) {
      out.append(String.join(delimiter, Lists.transform(fields, one -> text(one.name(), one))));
      out.append(recordEnd);
    }
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < fields.size(); column++) {
        Field field = fields.get(column);
        Object value = field.type().value(rows.column(column).get(row));
        out.append(column == 0 ? "" : delimiter)
            .append(value == null ? nullText : cell(value, field));
      }
      out.append(recordEnd);
    }
    return out.toString();
  }

  private String cell(Object value, Field field) {
    if (value instanceof Variant variant) {
      return text(Json.compact(variant, formats), field);
    }
    String printed = Printing.print(value, formats);
    return value instanceof Number || value instanceof Boolean
        ? escaped(printed, field)
        : text(printed, field);
  }

  private String text(String text, Field field) {
    String quote = format.text(FormatOption.FIELD_OPTIONALLY_ENCLOSED_BY);
    if (quote.isEmpty()) {
      return escaped(text, field);
    }
    String escape = format.text(FormatOption.ESCAPE);
    String inside =
        escape.isEmpty() || escape.equals(quote)
            ? text.replace(quote, quote + quote)
            : text.replace(escape, escape + escape).replace(quote, escape + quote);
    return quote + inside + quote;
  }

  private String escaped(String text, Field field) {
    if (text.isEmpty() && format.is(FormatOption.EMPTY_FIELD_AS_NULL)) {
      throw INVALID_VALUE.error(
          "The column %s holds empty text, which would read back as NULL. Set"
              + " FIELD_OPTIONALLY_ENCLOSED_BY, or EMPTY_FIELD_AS_NULL = FALSE.",
          field.name());
    }
    String escape = format.text(FormatOption.ESCAPE);
    escape = escape.isEmpty() ? format.text(FormatOption.ESCAPE_UNENCLOSED_FIELD) : escape;
    String escaped = escape.isEmpty() ? text : text.replace(escape, escape + escape);
    for (FormatOption option :
        List.of(FormatOption.FIELD_DELIMITER, FormatOption.RECORD_DELIMITER)) {
      String delimiter = format.text(option);
      if (delimiter.isEmpty() || !text.contains(delimiter)) {
        continue;
      } else if (escape.isEmpty()) {
        throw INVALID_VALUE.error(
            "The column %s holds the %s, and nothing can escape it. Set"
                + " FIELD_OPTIONALLY_ENCLOSED_BY or ESCAPE_UNENCLOSED_FIELD.",
            field.name(), option);
      }
      escaped =
          escaped.replaceAll(
              delimiter.equals("\n") ? "\r?\n" : Pattern.quote(delimiter),
              Matcher.quoteReplacement(escape) + "$0");
    }
    return escaped;
  }
}
