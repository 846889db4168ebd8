package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.function.scalar.Parameters.ANY;
import static dev.varve.sql.internal.function.scalar.Parameters.ARRAY;
import static dev.varve.sql.internal.function.scalar.Parameters.SETTINGS;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.TRUTH;
import static dev.varve.sql.internal.function.scalar.Parameters.VARIANT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Scalars.COUNT;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.type.Printing;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds, searches and edits arrays. Indexes start at 0, and a negative one counts from the end.
 */
final class ArrayFunctions {
  private ArrayFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "ARRAY_CONSTRUCT" -> function(SqlType.ARRAY, element().repeated(0), Variant::array);
      case "ARRAY_CONSTRUCT_COMPACT" ->
          function(SqlType.ARRAY, element().repeated(0), ArrayFunctions::compact);
      case "ARRAY_GENERATE_RANGE" ->
          function(SqlType.ARRAY, WHOLE, WHOLE, WHOLE.or(1L), ArrayFunctions::range);
      case "ARRAY_SIZE" ->
          function(
              COUNT,
              VARIANT,
              value -> value.type() == Variant.Type.ARRAY ? value.elements().size() : null);
      case "ARRAY_CONTAINS" ->
          seeking(
              0,
              function(
                  SqlType.BOOLEAN,
                  element(),
                  list(),
                  (wanted, all) ->
                      all.contains(wanted)
                          ? Boolean.TRUE
                          : wanted.defined() == null ? null : Boolean.FALSE));
      case "ARRAY_POSITION" ->
          seeking(
              0,
              function(
                  COUNT,
                  element(),
                  list(),
                  (wanted, all) -> all.contains(wanted) ? all.indexOf(wanted) : null));
      case "ARRAYS_OVERLAP" ->
          function(
              SqlType.BOOLEAN,
              list(),
              list(),
              (a, b) -> !Collections.disjoint(new HashSet<>(a), b));
      case "ARRAY_MIN" ->
          function(
              SqlType.VARIANT,
              list(),
              all -> defined(all).min(Comparator.naturalOrder()).orElse(null));
      case "ARRAY_MAX" ->
          function(
              SqlType.VARIANT,
              list(),
              all -> defined(all).max(Comparator.naturalOrder()).orElse(null));
      case "ARRAY_TO_STRING" ->
          function(
              SqlType.VARCHAR,
              list(),
              TEXT,
              SETTINGS,
              (all, separator, settings) ->
                  TextEditing.join(
                      separator,
                      all.stream()
                          .map(element -> isNull(element) ? "" : Printing.print(element, settings))
                          .toList()));
      case "ARRAY_APPEND" ->
          function(
              SqlType.ARRAY, list(), element(), (all, last) -> concat(List.of(all, List.of(last))));
      case "ARRAY_PREPEND" ->
          function(
              SqlType.ARRAY,
              list(),
              element(),
              (all, first) -> concat(List.of(List.of(first), all)));
      case "ARRAY_CAT" -> function(SqlType.ARRAY, list(), list(), (a, b) -> concat(List.of(a, b)));
      case "ARRAY_INSERT" ->
          function(SqlType.ARRAY, list(), WHOLE, element(), ArrayFunctions::insert);
      case "ARRAY_SLICE" ->
          function(
              SqlType.ARRAY,
              list(),
              WHOLE,
              WHOLE,
              (all, from, to) ->
                  Variant.array(
                      all.subList(
                          clipped(all, from), Math.max(clipped(all, from), clipped(all, to)))));
      case "ARRAY_REMOVE" ->
          seeking(
              1,
              function(
                  SqlType.ARRAY,
                  list(),
                  ANY.map(Variant::of),
                  (all, unwanted) -> keeping(all, element -> !element.equals(unwanted))));
      case "ARRAY_REMOVE_AT" -> function(SqlType.ARRAY, list(), WHOLE, ArrayFunctions::removeAt);
      case "ARRAY_COMPACT" -> function(SqlType.ARRAY, list(), ArrayFunctions::compact);
      case "ARRAY_DISTINCT" ->
          function(SqlType.ARRAY, list(), all -> Variant.array(new LinkedHashSet<>(all)));
      case "ARRAY_INTERSECTION" ->
          function(
              SqlType.ARRAY, list(), list(), (a, b) -> keeping(a, HashMultiset.create(b)::remove));
      case "ARRAY_EXCEPT" ->
          function(
              SqlType.ARRAY,
              list(),
              list(),
              (a, b) -> keeping(a, Predicate.not(HashMultiset.create(b)::remove)));
      case "ARRAY_REVERSE" ->
          function(SqlType.ARRAY, list(), all -> Variant.array(Lists.reverse(all)));
      case "ARRAY_SORT" ->
          function(
              SqlType.ARRAY,
              list(),
              TRUTH.or(true),
              TRUTH.map(Optional::of).or(Optional.empty()),
              ArrayFunctions::sort);
      case "ARRAY_FLATTEN" -> function(SqlType.ARRAY, list(), ArrayFunctions::flatten);
      default -> null;
    };
  }

  /** An array of Java values. */
  static Variant of(Collection<?> values) {
    return Variant.array(values.stream().map(Variant::of).toList());
  }

  /** A value of any type as an element, which NULL may be too. */
  static Parameter<Variant> element() {
    return ANY.map(Variant::of).whenNull(Variant.UNDEFINED);
  }

  /** Whether an element is SQL's or JSON's null. */
  static boolean isNull(Variant element) {
    return element.type() == Variant.Type.UNDEFINED || element.type() == Variant.Type.NULL_VALUE;
  }

  /** A function that looks for the value at an index, which must be a VARIANT. */
  private static Overloads seeking(int index, Signature signature) {
    return site -> {
      site.requireVariant(index);
      return signature;
    };
  }

  private static Parameter<List<Variant>> list() {
    return ARRAY.map(Variant::elements);
  }

  private static Variant keeping(List<Variant> elements, Predicate<Variant> wanted) {
    return Variant.array(elements.stream().filter(wanted).toList());
  }

  private static Stream<Variant> defined(List<Variant> elements) {
    return elements.stream().filter(element -> element.defined() != null);
  }

  private static Variant compact(List<Variant> elements) {
    return keeping(elements, element -> !isNull(element));
  }

  private static Variant concat(List<List<Variant>> parts) {
    FunctionLimits.checkArray(parts.stream().mapToLong(List::size).sum());
    return Variant.array(parts.stream().flatMap(List::stream).toList());
  }

  private static Variant range(long start, long stop, long step) {
    if (step == 0) {
      throw INVALID_ARGUMENT.error("The step of ARRAY_GENERATE_RANGE cannot be 0.");
    }
    long count =
        Math.max(0, LongMath.divide(Math.subtractExact(stop, start), step, RoundingMode.CEILING));
    FunctionLimits.checkArray(count);
    return of(LongStream.range(0, count).mapToObj(index -> start + index * step).toList());
  }

  /** An index beyond either end leaves undefined elements in between. */
  private static Variant insert(List<Variant> elements, long index, Variant inserted) {
    long gap = Math.max(0, Math.absExact(index) - elements.size());
    FunctionLimits.checkArray(gap);
    List<Variant> filler = Collections.nCopies((int) gap, Variant.UNDEFINED);
    int at = clipped(elements, index);
    return concat(
        List.of(
            elements.subList(0, at),
            index < 0 ? List.of(inserted) : filler,
            index < 0 ? filler : List.of(inserted),
            elements.subList(at, elements.size())));
  }

  private static Variant removeAt(List<Variant> elements, long index) {
    List<Variant> rest = new ArrayList<>(elements);
    if (index >= -elements.size() && index < elements.size()) {
      rest.remove(clipped(elements, index));
    }
    return Variant.array(rest);
  }

  private static Variant sort(
      List<Variant> elements, boolean ascending, Optional<Boolean> nullsFirst) {
    boolean first = nullsFirst.orElse(!ascending);
    Comparator<Variant> nullsApart =
        Comparator.comparing(element -> (element.defined() == null) != first);
    return Variant.array(
        ImmutableList.sortedCopyOf(
            nullsApart.thenComparing(
                ascending
                    ? Comparator.<Variant>naturalOrder()
                    : Comparator.<Variant>reverseOrder()),
            elements));
  }

  private static @Nullable Variant flatten(List<Variant> arrays) {
    List<List<Variant>> parts = new ArrayList<>();
    for (Variant array : arrays) {
      if (isNull(array)) {
        return null;
      } else if (array.type() != Variant.Type.ARRAY) {
        throw INVALID_VALUE.error(
            "ARRAY_FLATTEN takes an array of arrays, and %s is not one.", Value.of(array));
      }
      parts.add(array.elements());
    }
    return concat(parts);
  }

  private static int clipped(List<Variant> elements, long index) {
    return (int)
        Math.max(0, Math.min(index < 0 ? elements.size() + index : index, elements.size()));
  }
}
