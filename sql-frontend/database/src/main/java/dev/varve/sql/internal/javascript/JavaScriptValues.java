package dev.varve.sql.internal.javascript;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Printing;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** Converts values between SQL and one realm. A {@code Value} here is one of JavaScript. */
final class JavaScriptValues {
  /** Whole numbers up to here are exact in JavaScript. */
  private static final double MAX_SAFE_INTEGER = 0x1p53;

  /** The functions that realm.js returns. */
  private final Value helpers;

  private final Value undefined;
  private final Formats formats;

  JavaScriptValues(Value helpers, Formats formats) {
    this.helpers = helpers;
    this.undefined = helpers.getMember("nothing");
    this.formats = formats;
  }

  // From SQL.

  /** As an argument, NULL is {@code undefined}, a time a plain Date, and a boolean 1 or 0. */
  @Nullable Object argument(dev.varve.sql.internal.type.Value argument) {
    Object value = argument.value();
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    return value == null ? undefined : plain(value);
  }

  /** In a result set, NULL is {@code null} and a time an SfDate. */
  @Nullable Object cell(SqlType type, @Nullable Object value) {
    if (value == null || !type.isTemporal() || type.kind() == SqlType.Kind.TIME) {
      return value == null ? null : plain(value);
    }
    ZonedDateTime moment = moment(value);
    return call(
        "sfDate",
        (double) moment.toInstant().toEpochMilli(),
        moment.getNano() % 1_000_000,
        type.scale(),
        moment.getOffset().getTotalSeconds() / 60,
        type.kind() == SqlType.Kind.TIMESTAMP_TZ);
  }

  @Nullable String text(@Nullable Object value) {
    return value == null ? null : Printing.print(value, formats);
  }

  Value error(SqlError error) {
    return call(
        "error", error.detail(), error.inSnowflake().number(), error.inSnowflake().sqlState());
  }

  private @Nullable Object plain(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    } else if (value instanceof String || value instanceof Boolean) {
      return value;
    } else if (value instanceof LocalTime) {
      return text(value);
    } else if (value instanceof Binary binary) {
      return call("bytes", new String(binary.toByteArray(), StandardCharsets.ISO_8859_1));
    } else if (value instanceof Variant variant) {
      return json(variant);
    }
    return call("date", (double) moment(value).toInstant().toEpochMilli());
  }

  private @Nullable Object json(Variant variant) {
    List<@Nullable Object> parts = new ArrayList<>();
    variant.elements().forEach(element -> parts.add(json(element)));
    variant.members().forEach((key, member) -> Collections.addAll(parts, key, json(member)));
    return switch (variant.type()) {
      case NULL_VALUE -> null;
      case UNDEFINED -> undefined;
      case ARRAY -> call("array", ProxyArray.fromList(parts));
      case OBJECT -> call("object", ProxyArray.fromList(parts));
      default -> plain(requireNonNull(variant.scalar()));
    };
  }

  /** A date or a wall-clock time is taken to be in the session's zone. */
  private ZonedDateTime moment(Object value) {
    return value instanceof OffsetDateTime zoned
        ? zoned.toZonedDateTime()
        : ((Instant) requireNonNull(Conversions.convert(value, SqlType.TIMESTAMP_LTZ, formats)))
            .atZone(formats.zone());
  }

  // To SQL.

  /** What a script returned, converted first by JavaScript's rules and then cast. */
  dev.varve.sql.internal.type.Value result(Value returned, SqlType type) {
    Object value;
    if (type.isSemiStructured()) {
      value =
          returned.isNull() && type.kind() != SqlType.Kind.VARIANT
              ? null
              : variant(returned, 0).defined();
    } else if (returned.isNull()) {
      value = null;
    } else {
      value =
          switch (type.kind()) {
            case VARCHAR -> call("text", returned).asString();
            case FLOAT -> call("number", returned).asDouble();
            case BOOLEAN -> call("truth", returned).asBoolean();
            default -> scalar(returned);
          };
    }
    return dev.varve.sql.internal.type.Value.of(value).castTo(type, formats);
  }

  /** The value of a bind, which snowflake.js has checked. */
  dev.varve.sql.internal.type.Value bind(Value bound) {
    return dev.varve.sql.internal.type.Value.of(bound.isNull() ? null : scalar(bound)).widened();
  }

  private Variant variant(Value value, int depth) {
    if (depth > Variant.MAX_DEPTH) {
      throw LIMIT_EXCEEDED.error(
          "The result is nested more than %d deep, or contains itself.", Variant.MAX_DEPTH);
    }
    return switch (call("kind", value).asString()) {
      case "undefined", "function", "symbol" -> Variant.UNDEFINED;
      case "null" -> Variant.JSON_NULL;
      case "array" -> {
        FunctionLimits.checkArray(value.getArraySize());
        yield Variant.array(
            elements(value)
                .map(item -> variant(item, depth + 1))
                .filter(item -> item.defined() != null)
                .toList());
      }
      case "object" -> {
        Map<String, Variant> members = new HashMap<>();
        elements(call("keys", value))
            .map(Value::asString)
            .forEach(key -> members.put(key, variant(value.getMember(key), depth + 1)));
        yield Variant.object(Maps.filterValues(members, member -> member.defined() != null));
      }
      default -> Variant.of(scalar(value));
    };
  }

  static Stream<Value> elements(Value array) {
    return LongStream.range(0, array.getArraySize()).mapToObj(array::getArrayElement);
  }

  private Object scalar(Value value) {
    return switch (call("kind", value).asString()) {
      case "boolean" -> value.asBoolean();
      case "number" -> number(value.asDouble());
      case "bigint" -> new BigDecimal(call("text", value).asString());
      case "date" -> time(call("timeParts", value));
      case "bytes" ->
          Binary.copyOf(call("latin1", value).asString().getBytes(StandardCharsets.ISO_8859_1));
      default -> call("text", value).asString();
    };
  }

  private static Object number(double number) {
    boolean whole = number == Math.rint(number) && Math.abs(number) <= MAX_SAFE_INTEGER;
    return whole ? BigDecimal.valueOf((long) number) : (Object) number;
  }

  /** From milliseconds, further nanoseconds, and an offset in minutes or null. */
  private static Object time(Value parts) {
    if (!parts.getArrayElement(0).fitsInLong()) {
      throw INVALID_VALUE.error("The script gave an Invalid Date.");
    }
    Instant instant =
        Instant.ofEpochMilli(parts.getArrayElement(0).asLong())
            .plusNanos(parts.getArrayElement(1).asInt());
    Value offset = parts.getArrayElement(2);
    return offset.isNull()
        ? instant
        : instant.atOffset(ZoneOffset.ofTotalSeconds(offset.asInt() * 60));
  }

  private Value call(String helper, Object... arguments) {
    return helpers.invokeMember(helper, arguments);
  }
}
