package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.function.scalar.Parameters.SETTINGS;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.VARIANT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.Printing;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.variant.JsonReader;
import dev.varve.sql.internal.type.variant.JsonReader.DuplicateKeys;
import dev.varve.sql.internal.type.variant.Variant;
import dev.varve.sql.internal.type.variant.VariantPath;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes JSON, follows paths, and asks what a variant holds. */
final class VariantFunctions {
  private VariantFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "PARSE_JSON" ->
          site -> function(SqlType.VARIANT, json(site), duplicates(), JsonReader::read);
      case "TRY_PARSE_JSON" ->
          site ->
              function(
                  SqlType.VARIANT,
                  json(site),
                  duplicates(),
                  (text, keys) -> Cast.attempt(() -> JsonReader.read(text, keys)));
      case "CHECK_JSON" -> function(SqlType.VARCHAR, TEXT, VariantFunctions::problem);
      case "TO_JSON" -> function(SqlType.VARCHAR, VARIANT, SETTINGS, Json::compact);
      case "GET" -> VariantFunctions::get;
      case "GET_IGNORE_CASE" ->
          function(SqlType.VARIANT, VARIANT, TEXT, VariantFunctions::getIgnoringCase);
      case "GET_PATH" ->
          function(SqlType.VARIANT, VARIANT, TEXT, (root, path) -> VariantPath.of(path).find(root));
      case "JSON_EXTRACT_PATH_TEXT" ->
          function(SqlType.VARCHAR, TEXT, TEXT, SETTINGS, VariantFunctions::textAtPath);
      case "STRIP_NULL_VALUE" ->
          function(
              SqlType.VARIANT,
              VARIANT,
              value -> value.type() == Variant.Type.NULL_VALUE ? null : value);
      case "TYPEOF" -> function(SqlType.VARCHAR, VARIANT, value -> value.type().name());
      case "IS_NULL_VALUE",
          "IS_BOOLEAN",
          "IS_INTEGER",
          "IS_DECIMAL",
          "IS_DOUBLE",
          "IS_REAL",
          "IS_CHAR",
          "IS_VARCHAR",
          "IS_BINARY",
          "IS_DATE",
          "IS_DATE_VALUE",
          "IS_TIME",
          "IS_TIMESTAMP_NTZ",
          "IS_TIMESTAMP_LTZ",
          "IS_TIMESTAMP_TZ",
          "IS_OBJECT",
          "IS_ARRAY" ->
          function(SqlType.BOOLEAN, VARIANT, value -> holds(value, name.substring(3)));
      case "AS_BOOLEAN",
          "AS_INTEGER",
          "AS_DOUBLE",
          "AS_REAL",
          "AS_VARCHAR",
          "AS_BINARY",
          "AS_DATE",
          "AS_TIME",
          "AS_TIMESTAMP_NTZ",
          "AS_TIMESTAMP_LTZ",
          "AS_TIMESTAMP_TZ",
          "AS_OBJECT",
          "AS_ARRAY" ->
          site -> as(name.substring(3), SqlType.named(name.substring(3), List.of()), VARIANT);
      case "AS_CHAR" -> as("VARCHAR", SqlType.VARCHAR, VARIANT);
      case "AS_DECIMAL", "AS_NUMBER" ->
          site ->
              as(
                  "DECIMAL",
                  ConversionFunctions.numberType(site, 1),
                  VARIANT.and(ConversionFunctions.digits(), (value, digits) -> value));
      default -> null;
    };
  }

  /** A number reads an array and text an object. What is not there is NULL. */
  private static Signature get(CallSite site) {
    SqlType container = site.type(0);
    if (!container.isSemiStructured() && container.kind() != Kind.NULL) {
      throw TYPE_MISMATCH.error(
          "A path needs a VARIANT, OBJECT or ARRAY, not %s.%s",
          container.kind(), container.kind() == Kind.VARCHAR ? " Use PARSE_JSON first." : "");
    } else if (site.type(1).kind() == Kind.VARIANT) {
      return function(
          SqlType.VARIANT,
          VARIANT,
          VARIANT,
          (value, key) ->
              key.type() == Variant.Type.INTEGER && key.scalar() instanceof BigDecimal index
                  ? element(value, index.longValueExact())
                  : key.scalar() instanceof String member ? value.members().get(member) : null);
    }
    return site.type(1).isNumeric()
        ? function(SqlType.VARIANT, VARIANT, WHOLE, VariantFunctions::element)
        : function(SqlType.VARIANT, VARIANT, TEXT, (object, key) -> object.members().get(key));
  }

  private static @Nullable Variant element(Variant array, long index) {
    if (index < 0) {
      throw INVALID_ARGUMENT.error(
          "Elements are counted from 0, so there is no element %d.", index);
    }
    return array.element(index);
  }

  private static @Nullable Variant getIgnoringCase(Variant object, String key) {
    Variant found = object.members().get(key);
    for (Map.Entry<String, Variant> member : object.members().entrySet()) {
      if (found == null && member.getKey().equalsIgnoreCase(key)) {
        found = member.getValue();
      }
    }
    return found;
  }

  private static @Nullable Object textAtPath(String json, String path, Formats formats) {
    Variant root = Json.parse(json);
    Variant found = root == null ? null : VariantPath.of(path).find(root);
    return found == null ? null : Conversions.convert(found, SqlType.VARCHAR, formats);
  }

  private static @Nullable String problem(String json) {
    try {
      Json.parse(json);
      return null;
    } catch (SqlError e) {
      return e.detail();
    }
  }

  /** JSON text, which an object or an array turns into first. */
  private static Parameter<String> json(CallSite site) {
    return site.type(0).isSemiStructured() ? VARIANT.and(SETTINGS, Printing::print) : TEXT;
  }

  private static Parameter<DuplicateKeys> duplicates() {
    return TEXT.or("s")
        .map(
            parameter -> {
              if (!parameter.equals("d") && !parameter.equals("s")) {
                throw INVALID_ARGUMENT.error(
                    "The parameter of PARSE_JSON is 'd' or 's', not %s.",
                    CodePoints.quoted(parameter));
              }
              return parameter.equals("d") ? DuplicateKeys.LAST_WINS : DuplicateKeys.FAIL;
            });
  }

  /** Unlike a cast, this gives NULL for a variant that holds another type. */
  private static Signature as(String held, SqlType type, Parameter<Variant> variant) {
    return function(
        type,
        variant,
        SETTINGS,
        (value, settings) ->
            holds(value, held) ? Conversions.convert(value, type, settings) : null);
  }

  /** Every integer is also a decimal, and every number a double. */
  private static boolean holds(Variant value, String typeName) {
    return switch (typeName) {
      case "DOUBLE", "REAL" -> value.isNumber();
      case "DECIMAL" -> value.scalar() instanceof BigDecimal;
      case "CHAR" -> value.type() == Variant.Type.VARCHAR;
      case "DATE_VALUE" -> value.type() == Variant.Type.DATE;
      default -> value.type().name().equals(typeName);
    };
  }
}
