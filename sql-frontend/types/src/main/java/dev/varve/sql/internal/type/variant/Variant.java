package dev.varve.sql.internal.type.variant;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.varve.engine.internal.column.LooseCell;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.text.CodePoints;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable semi-structured value: a JSON null, a scalar of any SQL type, an object or an array.
 *
 * <p>Values of different types are unequal and sort in the order of {@link Type}, except that all
 * numbers compare by value. Nesting and size are limited, so code may recurse through any variant,
 * even one that holds the same part many times.
 */
public final class Variant implements Comparable<Variant>, LooseCell {
  /** The most objects and arrays that may lie inside one another. */
  public static final int MAX_DEPTH = 500;

  /** The most values, plus characters of text, that an object or an array may hold in all. */
  private static final int MAX_SIZE = 134_217_728;

  /** JSON's null, which is a value, unlike SQL's NULL. */
  public static final Variant JSON_NULL = new Variant(Type.NULL_VALUE, "null");

  /** SQL's NULL as an element of an array. It never stands alone. */
  public static final Variant UNDEFINED = new Variant(Type.UNDEFINED, "undefined");

  /** What a variant holds, named as TYPEOF reports it. */
  public enum Type {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    DOUBLE,
    VARCHAR,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP_LTZ,
    TIMESTAMP_NTZ,
    TIMESTAMP_TZ,
    OBJECT,
    ARRAY,
    NULL_VALUE,
    UNDEFINED
  }

  private record Members(ImmutableSortedMap<String, Variant> byKey) {}

  private record Elements(ImmutableList<Variant> inOrder) {}

  private final Type type;
  private final Object content;
  private final int depth;

  private final int size;

  private Variant(Type type, Object scalar) {
    this.type = type;
    this.content = scalar;
    this.depth = 0;
    this.size = 1 + (scalar instanceof String text ? text.length() : 0);
  }

  private Variant(Type type, Object container, Collection<Variant> parts) {
    int deepest = 0;
    long total = 1;
    for (Variant part : parts) {
      deepest = Math.max(deepest, part.depth);
      total += part.size;
    }
    if (deepest == MAX_DEPTH || total > MAX_SIZE) {
      throw LIMIT_EXCEEDED.error(
          "An %s may be nested %d deep, and hold %,d values and characters in all.",
          type, MAX_DEPTH, MAX_SIZE);
    }
    this.type = type;
    this.content = container;
    this.depth = deepest + 1;
    this.size = (int) total;
  }

  /** Wraps the Java value of any SQL type. A number loses the zeros that end its fraction. */
  public static Variant of(Object value) {
    if (value instanceof Variant variant) {
      return variant;
    } else if (value instanceof Long || value instanceof Integer) {
      return of(BigDecimal.valueOf(((Number) value).longValue()));
    } else if (value instanceof BigDecimal written) {
      BigDecimal number = written.scale() == 0 ? written : written.stripTrailingZeros();
      return number.scale() > 0
          ? new Variant(Type.DECIMAL, number)
          : new Variant(Type.INTEGER, number.setScale(0));
    } else if (value instanceof Double number) {
      return new Variant(Type.DOUBLE, number + 0.0);
    }
    return new Variant(typeOf(value), value);
  }

  public static Variant object(Map<String, Variant> members) {
    return new Variant(
        Type.OBJECT,
        new Members(ImmutableSortedMap.copyOf(members, CodePoints::compare)),
        members.values());
  }

  /** Adds to the members of an object that is being built. A key may be used only once. */
  public static void putNew(Map<String, Variant> members, String key, Variant value) {
    if (members.putIfAbsent(key, value) != null) {
      throw INVALID_VALUE.error("An object cannot have the key %s twice.", CodePoints.quoted(key));
    }
  }

  public static Variant array(Collection<Variant> elements) {
    return new Variant(Type.ARRAY, new Elements(ImmutableList.copyOf(elements)), elements);
  }

  public Type type() {
    return type;
  }

  /** How many values and characters it holds in all. */
  public int size() {
    return size;
  }

  public boolean isNumber() {
    return type == Type.INTEGER || type == Type.DECIMAL || type == Type.DOUBLE;
  }

  /** The Java value of a scalar; null for an object, an array and both kinds of null. */
  public @Nullable Object scalar() {
    return type.compareTo(Type.OBJECT) < 0 ? content : null;
  }

  /** The members of an object in the order of their keys; none for anything else. */
  public ImmutableMap<String, Variant> members() {
    return content instanceof Members members ? members.byKey() : ImmutableMap.of();
  }

  /** The elements of an array; none for anything else. */
  public ImmutableList<Variant> elements() {
    return content instanceof Elements elements ? elements.inOrder() : ImmutableList.of();
  }

  /** The element at an index counted from 0, or SQL's NULL if there is none. */
  public @Nullable Variant element(long index) {
    return index >= 0 && index < elements().size() ? elements().get((int) index).defined() : null;
  }

  /** This value outside an array, where {@link #UNDEFINED} is SQL's NULL again. */
  public @Nullable Variant defined() {
    return type == Type.UNDEFINED ? null : this;
  }

  @Override
  public int compareTo(Variant other) {
    if (isNumber() && other.isNumber()) {
      return compareNumbers((Number) content, (Number) other.content);
    }
    if (type != other.type) {
      return type.compareTo(other.type);
    }
    return switch (type) {
      case BOOLEAN -> ((Boolean) content).compareTo((Boolean) other.content);
      case VARCHAR -> CodePoints.compare((String) content, (String) other.content);
      case BINARY -> ((Binary) content).compareTo((Binary) other.content);
      case DATE -> ((LocalDate) content).compareTo((LocalDate) other.content);
      case TIME -> ((LocalTime) content).compareTo((LocalTime) other.content);
      case TIMESTAMP_NTZ -> ((LocalDateTime) content).compareTo((LocalDateTime) other.content);
      case TIMESTAMP_LTZ -> ((Instant) content).compareTo((Instant) other.content);
      case TIMESTAMP_TZ ->
          OffsetDateTime.timeLineOrder()
              .compare((OffsetDateTime) content, (OffsetDateTime) other.content);
      case OBJECT -> {
        int byKeys =
            Comparators.<String, String>lexicographical(CodePoints::compare)
                .compare(members().keySet(), other.members().keySet());
        yield byKeys != 0
            ? byKeys
            : compareInTurn(members().values().asList(), other.members().values().asList());
      }
      case ARRAY -> compareInTurn(elements(), other.elements());
      default -> 0;
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Variant that && compareTo(that) == 0;
  }

  /** Equal variants can differ in the type of a number or the offset of a time. */
  @Override
  public Object exact() {
    return switch (type) {
      case OBJECT -> Maps.transformValues(members(), Variant::exact);
      case ARRAY -> Lists.transform(elements(), Variant::exact);
      case NULL_VALUE, UNDEFINED -> type;
      default -> content;
    };
  }

  @Override
  public int hashCode() {
    return switch (type) {
      case INTEGER, DECIMAL, DOUBLE -> Double.hashCode(((Number) content).doubleValue());
      case TIMESTAMP_TZ -> ((OffsetDateTime) content).toInstant().hashCode();
      case OBJECT -> members().hashCode();
      case ARRAY -> elements().hashCode();
      default -> content.hashCode();
    };
  }

  /** The value as JSON without white space. */
  @Override
  public String toString() {
    return JsonWriter.compact(this, Object::toString);
  }

  private static Type typeOf(Object scalar) {
    if (scalar instanceof String) {
      return Type.VARCHAR;
    } else if (scalar instanceof Boolean) {
      return Type.BOOLEAN;
    } else if (scalar instanceof Binary) {
      return Type.BINARY;
    } else if (scalar instanceof LocalDate) {
      return Type.DATE;
    } else if (scalar instanceof LocalTime) {
      return Type.TIME;
    } else if (scalar instanceof LocalDateTime) {
      return Type.TIMESTAMP_NTZ;
    } else if (scalar instanceof Instant) {
      return Type.TIMESTAMP_LTZ;
    } else if (scalar instanceof OffsetDateTime) {
      return Type.TIMESTAMP_TZ;
    }
    throw new IllegalArgumentException("A variant cannot hold a " + scalar.getClass().getName());
  }

  private static int compareInTurn(List<Variant> left, List<Variant> right) {
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order = left.get(i).compareTo(right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  private static int compareNumbers(Number left, Number right) {
    if (left instanceof BigDecimal exact && right instanceof BigDecimal otherExact) {
      return exact.compareTo(otherExact);
    }
    int order = Double.compare(left.doubleValue(), right.doubleValue());
    return order != 0 || left.equals(right)
        ? order
        : new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
  }
}
