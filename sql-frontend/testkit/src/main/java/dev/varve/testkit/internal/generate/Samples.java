package dev.varve.testkit.internal.generate;

import com.google.common.base.Splitter;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values of each type, as text and simplest first. They are awkward but never absurd: a failure
 * on them is one that real data could cause. Values that careless SQL confuses are neighbours.
 */
final class Samples {
  private static final int LONGEST_TEXT = 300;

  /** The decimals that a FLOAT keeps even on a trip through text. */
  private static final int FLOAT_SCALE = 8;

  private static final int FINEST_SCALE = 12;

  /** The first two integers that are one and the same double. */
  private static final List<String> PAST_DOUBLES = List.of("9007199254740992", "9007199254740993");

  private Samples() {}

  /** These leave out 0, -1 and empty text, which pipelines are entitled to use for "no key". */
  static List<String> keys(ResultColumn model, ResultColumn target) {
    return switch (model.kind()) {
      case NUMBER, FLOAT ->
          concat(list("1,2,3,4,10,11,101,1001,1000001"), largeIntegers(model, target));
      case TEXT -> list("a,b,c,d,aa,a_,A,a ,a a,1,01,11,1 1");
      default -> attributes(model, target);
    };
  }

  /**
   * Values of one column's type, on their way into another.
   *
   * @param model the column that decides the type
   */
  static List<String> attributes(ResultColumn model, ResultColumn target) {
    return switch (model.kind()) {
      case NUMBER, FLOAT ->
          concat(
              list("1,2,3,0,-1,-2,10,11,1.1,1.11,1.111,1.1111,0.5"),
              list("100,101,1000,1001,100000,100001,2000000,2000001"),
              finestSteps(model),
              largeIntegers(model, target));
      case TEXT ->
          concat(
              list("a,b,c,aa,A,a , a,a a,, ,0,1,01,11,1 1,a'b,a%,a_,e,é,あ"),
              longTexts(model, target));
      case BOOLEAN -> list("false,true");
      case DATE ->
          list(
              "2020-01-01,2020-01-02,2020-01-03,2020-02-01,2021-01-01,2024-02-29,1970-01-01,2031-12-31");
      case TIME -> list("01:00,02:00,03:00,13:00,01:00:01,00:00,23:59:59");
      case TIMESTAMP, ZONED_TIMESTAMP ->
          List.of(
              "2020-01-01",
              "2020-01-02",
              "2020-01-03",
              "2020-01-01 12:00",
              "2020-01-01 00:00:01",
              "2020-01-01 00:00:01.001",
              "2021-01-01",
              "1970-01-01",
              "2031-12-31 23:59:59");
      case BINARY -> List.of("01", "02", "03", "0101", "0100", "00", "", "FF");
      case JSON ->
          switch (model.typeName()) {
            case "ARRAY" -> List.of("[1]", "[2]", "[3]", "[1,2]", "[2,1]", "[12]", "[]", "[\"1\"]");
            default ->
                List.of(
                    "{\"a\":1}",
                    "{\"a\":2}",
                    "{\"a\":3}",
                    "{\"a\":\"1\"}",
                    "{\"b\":1}",
                    "{\"a\":1,\"b\":1}",
                    "{\"a\":null}",
                    "{}");
          };
      case OTHER -> List.of();
    };
  }

  /** Numbers that differ only in the last decimal that the column has. */
  private static List<String> finestSteps(ResultColumn column) {
    int scale = column.kind() == Kind.FLOAT ? FLOAT_SCALE : Math.min(column.scale(), FINEST_SCALE);
    if (scale <= 0) {
      return List.of();
    }
    BigDecimal step = BigDecimal.ONE.movePointLeft(scale);
    BigDecimal base = new BigDecimal("0.2");
    return List.of(base.toPlainString(), base.add(step).toPlainString());
  }

  private static List<String> largeIntegers(ResultColumn model, ResultColumn target) {
    return model.kind() == Kind.FLOAT || target.kind() == Kind.FLOAT ? List.of() : PAST_DOUBLES;
  }

  /** Texts that differ only in their last letter; the longest fill the column. */
  private static List<String> longTexts(ResultColumn model, ResultColumn target) {
    int room =
        Stream.of(model, target)
            .map(ResultColumn::precision)
            .filter(length -> length > 0)
            .reduce(LONGEST_TEXT, Math::min);
    return IntStream.of(13, 71, room)
        .mapToObj(length -> "a".repeat(length - 1))
        .flatMap(start -> Stream.of(start + "b", start + "c"))
        .toList();
  }

  private static List<String> list(String values) {
    return Splitter.on(',').splitToList(values);
  }

  @SafeVarargs
  private static List<String> concat(List<String>... lists) {
    return Stream.of(lists).flatMap(List::stream).toList();
  }
}
