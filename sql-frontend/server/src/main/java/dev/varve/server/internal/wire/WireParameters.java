package dev.varve.server.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Longs;
import dev.varve.sql.internal.api.ClientSession;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Session parameters. The drivers print and convert values by those that a reply reports. */
final class WireParameters {
  /** Whatever a client asks for: there is nowhere to report to, and no stage to upload to. */
  private static final ImmutableMap<String, String> IMPOSED =
      ImmutableMap.of(
          "CLIENT_TELEMETRY_ENABLED", "FALSE",
          "CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "FALSE",
          "CLIENT_STAGE_ARRAY_BINDING_THRESHOLD", "0");

  /**
   * Snowflake's defaults for what changes the values that the JDBC driver gives. They are always
   * reported: the driver has other defaults of its own, and keeps a value until it hears a new one.
   */
  private static final ImmutableMap<String, String> DRIVER_DEFAULTS =
      ImmutableMap.of(
          "CLIENT_HONOR_CLIENT_TZ_FOR_TIMESTAMP_NTZ", "TRUE",
          "CLIENT_METADATA_REQUEST_USE_CONNECTION_CTX", "FALSE",
          "CLIENT_METADATA_USE_SESSION_DATABASE", "FALSE",
          "CLIENT_RESULT_COLUMN_CASE_INSENSITIVE", "FALSE",
          "CLIENT_TIMESTAMP_TYPE_MAPPING", "TIMESTAMP_LTZ",
          "JDBC_FORMAT_DATE_WITH_TIMEZONE", "FALSE",
          "JDBC_TREAT_DECIMAL_AS_INT", "TRUE",
          "JDBC_TREAT_TIMESTAMP_NTZ_AS_UTC", "FALSE",
          "JDBC_USE_SESSION_TIMEZONE", "TRUE");

  private static final ImmutableSet<String> DRIVERS_OWN =
      ImmutableSet.of(
          "ENABLE_STAGE_S3_PRIVATELINK_FOR_US_EAST_1",
          "NEW_SQL_FORMAT",
          "QUERY_CONTEXT_CACHE_SIZE",
          "QUERY_TIMEOUT", // the driver keeps the time, and cancels
          "S3_STAGE_VPCE_DNS_NAME");

  private WireParameters() {}

  /** By upper-case name, in a map that the caller may change. Null stands for the default. */
  static Map<String, @Nullable String> read(JsonNode object) {
    if (!object.isObject() && !object.isMissingNode() && !object.isNull()) {
      throw HttpError.malformed("Parameters must be a JSON object.");
    }
    Map<String, @Nullable String> parameters = new TreeMap<>();
    for (Map.Entry<String, JsonNode> parameter : object.properties()) {
      JsonNode value = parameter.getValue();
      parameters.put(
          parameter.getKey().toUpperCase(Locale.ROOT), value.isNull() ? null : value.asText());
    }
    parameters.keySet().removeIf(WireParameters::steersOnlyTheDriver);
    return parameters;
  }

  /** The JDBC driver also sends its own notes along, under names that start with an underscore. */
  private static boolean steersOnlyTheDriver(String name) {
    return name.startsWith("_") || DRIVERS_OWN.contains(name);
  }

  static ArrayNode write(ClientSession session) {
    Map<String, String> parameters = new TreeMap<>(ClientSession.defaultParameters());
    parameters.putAll(DRIVER_DEFAULTS);
    parameters.putAll(session.givenParameters());
    parameters.putAll(IMPOSED);
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    parameters.forEach((name, value) -> putTyped(list.addObject().put("name", name), value));
    return list;
  }

  private static void putTyped(ObjectNode parameter, String value) {
    Long number = Longs.tryParse(value);
    if (number != null) {
      parameter.put("value", number);
    } else if (value.equalsIgnoreCase("TRUE") || value.equalsIgnoreCase("FALSE")) {
      parameter.put("value", Boolean.parseBoolean(value));
    } else {
      parameter.put("value", value);
    }
  }
}
