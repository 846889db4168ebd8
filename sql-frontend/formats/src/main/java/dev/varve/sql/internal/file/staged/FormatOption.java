package dev.varve.sql.internal.file.staged;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.FormatParameter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The options of a file format, with Snowflake's defaults. */
public enum FormatOption {
  RECORD_DELIMITER(Shape.DELIMITER, "\n", "CSV"),
  FIELD_DELIMITER(Shape.DELIMITER, ",", "CSV"),
  FILE_EXTENSION(Shape.TEXT, "", "CSV JSON"),
  SKIP_HEADER(Shape.COUNT, "0", "CSV"),
  PARSE_HEADER(Shape.FLAG, "false", "CSV"),
  DATE_FORMAT(Shape.TIME_FORMAT, "AUTO", "CSV JSON"),
  TIME_FORMAT(Shape.TIME_FORMAT, "AUTO", "CSV JSON"),
  TIMESTAMP_FORMAT(Shape.TIME_FORMAT, "AUTO", "CSV JSON"),
  BINARY_FORMAT(Shape.BINARY_FORMAT, "HEX", "CSV JSON"),
  ESCAPE(Shape.CHARACTER, "", "CSV"),
  ESCAPE_UNENCLOSED_FIELD(Shape.CHARACTER, "\\", "CSV"),
  TRIM_SPACE(Shape.FLAG, "false", "CSV JSON PARQUET AVRO ORC"),
  FIELD_OPTIONALLY_ENCLOSED_BY(Shape.CHARACTER, "", "CSV"),
  NULL_IF(Shape.LIST, "\\N", "CSV JSON PARQUET AVRO ORC"),
  COMPRESSION(Shape.COMPRESSION, "AUTO", "CSV JSON PARQUET AVRO XML"),
  ERROR_ON_COLUMN_COUNT_MISMATCH(Shape.FLAG, "true", "CSV"),
  VALIDATE_UTF8(Shape.FLAG, "true", "CSV"),
  SKIP_BLANK_LINES(Shape.FLAG, "false", "CSV"),
  REPLACE_INVALID_CHARACTERS(Shape.FLAG, "false", "CSV JSON PARQUET AVRO ORC XML"),
  EMPTY_FIELD_AS_NULL(Shape.FLAG, "true", "CSV"),
  SKIP_BYTE_ORDER_MARK(Shape.FLAG, "true", "CSV JSON XML"),
  ENCODING(Shape.ENCODING, "UTF8", "CSV"),
  MULTI_LINE(Shape.FLAG, "true", "CSV JSON"),
  ENABLE_OCTAL(Shape.FLAG, "false", "JSON"),
  ALLOW_DUPLICATE(Shape.FLAG, "false", "JSON"),
  STRIP_OUTER_ARRAY(Shape.FLAG, "false", "JSON"),
  STRIP_NULL_VALUES(Shape.FLAG, "false", "JSON"),
  IGNORE_UTF8_ERRORS(Shape.FLAG, "false", "JSON XML"),
  SNAPPY_COMPRESSION(Shape.FLAG, "true", "PARQUET"),
  BINARY_AS_TEXT(Shape.FLAG, "true", "PARQUET"),
  USE_LOGICAL_TYPE(Shape.FLAG, "false", "PARQUET"),
  USE_VECTORIZED_SCANNER(Shape.FLAG, "false", "PARQUET"),
  PRESERVE_SPACE(Shape.FLAG, "false", "XML"),
  STRIP_OUTER_ELEMENT(Shape.FLAG, "false", "XML"),
  DISABLE_SNOWFLAKE_DATA(Shape.FLAG, "false", "XML"),
  DISABLE_AUTO_CONVERT(Shape.FLAG, "false", "XML");

  private static final int LONGEST_DELIMITER = 20;

  /** What an option's value is. NONE, as a delimiter or a character, is kept as empty text. */
  public enum Shape {
    FLAG,
    COUNT,
    TEXT,
    LIST,
    DELIMITER,
    CHARACTER,
    TIME_FORMAT,
    BINARY_FORMAT,
    COMPRESSION,
    ENCODING
  }

  private final Shape shape;
  private final String fallback;
  private final ImmutableList<String> types;

  FormatOption(Shape shape, String fallback, String types) {
    this.shape = shape;
    this.fallback = fallback;
    this.types = ImmutableList.copyOf(Splitter.on(' ').split(types));
  }

  public static List<FormatOption> of(StagedType type) {
    return Stream.of(values()).filter(option -> option.types.contains(type.name())).toList();
  }

  public Shape shape() {
    return shape;
  }

  public List<String> defaultValue() {
    return List.of(fallback);
  }

  /** A written value in its one stored spelling. Fails if the option cannot take it. */
  List<String> checked(List<String> written, StagedType type) {
    if (shape == Shape.LIST) {
      return List.copyOf(written);
    } else if (written.size() != 1) {
      throw mustBe("a single value, not a list");
    }
    String text = written.get(0);
    return List.of(
        switch (shape) {
          case FLAG -> oneOf(text, "TRUE FALSE").toLowerCase(Locale.ROOT);
          case COUNT -> count(text);
          case DELIMITER, CHARACTER -> characters(text);
          case TIME_FORMAT -> timeFormat(text);
          case BINARY_FORMAT -> oneOf(text.replace("-", ""), "HEX BASE64 UTF8");
          case COMPRESSION ->
              oneOf(
                  text,
                  type == StagedType.PARQUET
                      ? "AUTO SNAPPY LZO GZIP NONE"
                      : "AUTO GZIP BZ2 BROTLI ZSTD DEFLATE RAW_DEFLATE NONE");
          case ENCODING -> StagedText.charset(text).name();
          case TEXT, LIST -> text.equalsIgnoreCase("NONE") ? "" : text;
        });
  }

  private String oneOf(String text, String choices) {
    String word = text.toUpperCase(Locale.ROOT);
    if (!Splitter.on(' ').splitToList(choices).contains(word)) {
      throw mustBe("one of " + choices.replace(" ", ", ") + ", not " + text);
    }
    return word;
  }

  private String count(String text) {
    if (!text.matches("[0-9]{1,9}")) {
      throw mustBe("a whole number that is not negative");
    }
    return text;
  }

  private static String timeFormat(String text) {
    if (text.equalsIgnoreCase("AUTO")) {
      return "AUTO";
    }
    FormatParameter.DATE_INPUT_FORMAT.check(text);
    return text;
  }

  private String characters(String written) {
    String text = written.equalsIgnoreCase("NONE") ? "" : unescaped(written);
    if (this == FIELD_OPTIONALLY_ENCLOSED_BY && !text.matches("['\"]?")) {
      throw mustBe("a single quote, a double quote or NONE");
    } else if (shape == Shape.CHARACTER && text.length() > 1) {
      throw mustBe("one character or NONE");
    } else if (text.length() > LONGEST_DELIMITER) {
      throw mustBe("at most " + LONGEST_DELIMITER + " characters");
    }
    return text;
  }

  /** A character may be given by its code or an escape, and a wide one by its bytes in UTF-8. */
  private static String unescaped(String written) {
    String text = written.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r");
    if (written.matches("(0x|\\\\x)(\\p{XDigit}{2})+")) {
      text = new String(HexFormat.of().parseHex(written.substring(2)), ISO_8859_1);
    } else if (written.matches("\\\\[0-3]?[0-7]{1,2}")) {
      text = Character.toString(Integer.parseInt(written.substring(1), 8));
    } else if (written.equals("\\\\")) {
      text = "\\";
    }
    String wide = new String(text.getBytes(ISO_8859_1), UTF_8);
    return new String(wide.getBytes(UTF_8), ISO_8859_1).equals(text) ? wide : text;
  }

  private SqlError mustBe(String expected) {
    return INVALID_OPTION.error("%s must be %s.", this, expected);
  }
}
