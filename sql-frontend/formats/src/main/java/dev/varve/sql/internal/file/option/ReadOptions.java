package dev.varve.sql.internal.file.option;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.notation.TimeUnit;
import dev.varve.sql.internal.type.datetime.DateTimeFormat;
import dev.varve.sql.internal.type.datetime.Zones;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The options that a user has set. A table function, COPY and the command line all give them as
 * text, and each has its own way to spell them in advice.
 */
public final class ReadOptions {
  /** Writes an option and a value as the user would. */
  public interface Spelling {
    String spell(ReadOption option, String value);
  }

  /** As the quote character, turns quoting off. No text holds it. */
  private static final char NO_QUOTE = '\uFFFE';

  private final Spelling spelling;
  private final Map<ReadOption, List<String>> values;

  private ReadOptions(Spelling spelling, Map<ReadOption, List<String>> values) {
    this.spelling = spelling;
    this.values = values;
  }

  public static ReadOptions none(Spelling spelling) {
    return new ReadOptions(spelling, Map.of());
  }

  public ReadOptions with(ReadOption option, String value) {
    return with(option, List.of(value));
  }

  public ReadOptions with(ReadOption option, List<String> value) {
    Map<ReadOption, List<String>> more = new EnumMap<>(ReadOption.class);
    more.putAll(values);
    more.put(option, List.copyOf(value));
    ReadOptions options = new ReadOptions(spelling, more);
    options.check(option);
    return options;
  }

  public boolean has(ReadOption option) {
    return values.containsKey(option);
  }

  public boolean isRagged() {
    return flag(ReadOption.RAGGED).orElse(false);
  }

  public String spell(ReadOption option, String value) {
    return spelling.spell(option, value);
  }

  public Optional<FileType> type() {
    return choice(ReadOption.TYPE, FileType.values());
  }

  public Optional<Charset> encoding() {
    return parse(
        ReadOption.ENCODING, "an encoding such as utf-8 or shift_jis", ReadOptions::charset);
  }

  public String encodingAdvice() {
    return "Save it as UTF-8, or name its encoding, as in %s. Others are windows-1250, shift_jis and utf-16le."
        .formatted(spell(ReadOption.ENCODING, "windows-1252"));
  }

  /** Fails if an option is set that a file of this type has no use for. */
  public void requireApplicable(FileType type, String file) {
    for (ReadOption option : values.keySet()) {
      if (!option.appliesTo(type)) {
        throw ErrorCode.INVALID_OPTION.error(
            "%s is %s, to which %s does not apply.",
            file, type, spell(option, String.join(",", list(option))));
      }
    }
  }

  public Optional<DateTimeFormat> timestampFormat() {
    return parse(
        ReadOption.TIMESTAMP_FORMAT,
        "a format such as DD.MM.YYYY HH24:MI:SS",
        text ->
            text.matches("(?i)[^%]*YY[^%]*")
                ? Optional.of(DateTimeFormat.of(text))
                : Optional.empty());
  }

  public Optional<String> delimiter() {
    return parse(
        ReadOption.DELIMITER,
        "a delimiter such as a comma or tab",
        text ->
            Optional.of(text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text)
                .filter(d -> d.matches("[^\r\n\"]+") && d.charAt(0) != quote()));
  }

  public char quote() {
    return parse(
            ReadOption.QUOTE,
            "one character, or nothing",
            text ->
                text.isEmpty() || text.equalsIgnoreCase("none")
                    ? Optional.of(NO_QUOTE)
                    : Optional.of(text.charAt(0)).filter(c -> text.matches("[^\\s,;|]")))
        .orElse('"');
  }

  public Optional<Boolean> flag(ReadOption option) {
    return choice(option, new Boolean[] {true, false});
  }

  public Optional<Integer> count(ReadOption option) {
    return parse(
        option,
        "a number of lines",
        text -> Optional.of(text).filter(t -> t.matches("\\d{1,6}")).map(Integer::valueOf));
  }

  public List<String> list(ReadOption option) {
    return values.getOrDefault(option, option == ReadOption.NULL_IF ? List.of("\\N") : List.of());
  }

  public Optional<DateOrder> dateOrder() {
    return choice(ReadOption.DATE_ORDER, DateOrder.values());
  }

  public Optional<DecimalMark> decimalMark() {
    return parse(
        ReadOption.DECIMAL_SEPARATOR,
        "'.' or ','",
        text -> Arrays.stream(DecimalMark.values()).filter(m -> m.symbol().equals(text)).findAny());
  }

  public Optional<TimeUnit> timeUnit() {
    return choice(ReadOption.TIME_UNIT, TimeUnit.values());
  }

  public Optional<ZoneId> timeZone() {
    return parse(ReadOption.TIME_ZONE, "a zone such as UTC or Asia/Tokyo", ReadOptions::zone);
  }

  private void check(ReadOption option) {
    switch (option) {
      case TYPE -> type();
      case ENCODING -> encoding();
      case DELIMITER -> delimiter();
      case QUOTE -> quote();
      case HEADER, RAGGED, TRIM, VERBATIM, FLATTEN, ALL_VARCHAR -> flag(option);
      case SKIP, SKIP_FOOTER -> count(option);
      case DATE_ORDER -> dateOrder();
      case DECIMAL_SEPARATOR -> decimalMark();
      case TIME_UNIT -> timeUnit();
      case TIME_ZONE -> timeZone();
      case TIMESTAMP_FORMAT -> timestampFormat();
      case SHEET, NULL_IF, TEXT, NUMBER, RECORD -> {}
    }
  }

  private <T> Optional<T> choice(ReadOption option, T[] choices) {
    List<String> names =
        Arrays.stream(choices).map(choice -> choice.toString().toLowerCase(Locale.ROOT)).toList();
    return parse(
        option,
        "one of " + String.join(", ", names),
        text ->
            Optional.of(names.indexOf(text.toLowerCase(Locale.ROOT)))
                .filter(index -> index >= 0)
                .map(index -> choices[index]));
  }

  private <T> Optional<T> parse(
      ReadOption option, String expected, Function<String, Optional<T>> parser) {
    List<String> given = values.get(option);
    if (given == null) {
      return Optional.empty();
    }
    Optional<T> value = given.size() == 1 ? parser.apply(given.get(0)) : Optional.empty();
    return Optional.of(value.orElseThrow(() -> invalid(option, given, expected)));
  }

  private SqlError invalid(ReadOption option, List<String> given, String expected) {
    return ErrorCode.INVALID_OPTION.error(
        "%s is not valid: give %s.", spell(option, String.join(", ", given)), expected);
  }

  /** The encoding of a name in any usual spelling, such as {@code utf8} or {@code SHIFTJIS}. */
  private static Optional<Charset> charset(String name) {
    // Files called Shift_JIS come from Windows, and use the characters that it added.
    String wanted = bare(name).matches("shiftjis|sjis|cp932") ? "windows31j" : bare(name);
    return Charset.availableCharsets().values().stream()
        .filter(
            charset ->
                Stream.concat(Stream.of(charset.name()), charset.aliases().stream())
                    .anyMatch(known -> bare(known).equals(wanted)))
        .findFirst();
  }

  private static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }

  private static Optional<ZoneId> zone(String name) {
    try {
      return Optional.of(Zones.named(name));
    } catch (SqlError e) {
      return Optional.empty();
    }
  }
}
