package dev.varve.server.internal.wire;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.UNBOUND_PARAMETER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The values of a statement's parameters. They arrive by column, as {@code {"1": {type, value}}};
 * in a batch each value is a list.
 *
 * @param rows one list of values for each run; there is at least one
 */
public record Bindings(List<List<Value>> rows, boolean isBatch) {
  static Bindings read(JsonNode bindings) {
    if (!bindings.isObject() && !bindings.isMissingNode() && !bindings.isNull()) {
      throw HttpError.malformed("Bindings must be a JSON object.");
    }
    JsonNode first = bindings.path("1").path("value");
    boolean isBatch = first.isArray();
    int size = isBatch ? first.size() : 1;
    if (size == 0) {
      throw INVALID_ARGUMENT.error("A batch needs at least one row.");
    }
    List<List<Value>> rows = new ArrayList<>(size);
    for (int row = 0; row < size; row++) {
      rows.add(new ArrayList<>());
    }
    for (int number = 1; number <= bindings.size(); number++) {
      JsonNode binding = bindings.get(Integer.toString(number));
      if (binding == null) {
        throw UNBOUND_PARAMETER.error("Parameter %d has no value.", number);
      }
      JsonNode values = binding.path("value");
      if (values.isArray() != isBatch || (isBatch && values.size() != size)) {
        throw INVALID_ARGUMENT.error("Parameters 1 and %d differ in their number of rows.", number);
      }
      for (int row = 0; row < size; row++) {
        try {
          rows.get(row)
              .add(value(binding.path("type").asText(), isBatch ? values.get(row) : values));
        } catch (SqlError e) {
          String place = isBatch ? " of row " + (row + 1) : "";
          throw e.code().error("Parameter %d%s: %s", number, place, e.detail());
        }
      }
    }
    return new Bindings(rows, isBatch);
  }

  /** The values of the only run, or of a batch's first. */
  public List<Value> values() {
    return rows.get(0);
  }

  /** The values so far, and a NULL for each that a statement being prepared has yet to get. */
  public List<Value> padded(int count) {
    List<Value> values = new ArrayList<>(values());
    while (values.size() < count) {
      values.add(Value.NULL);
    }
    return values;
  }

  /**
   * The values of each of several statements, which take their shares in turn. The counts must
   * agree: otherwise the client may mean a {@code :1} to be the same value in all of them.
   */
  public List<List<Value>> sharedAmong(List<SqlText> parts) {
    List<Value> values = values();
    if (values.isEmpty()) {
      return Collections.nCopies(parts.size(), values);
    }
    int[] counts = parts.stream().mapToInt(Bindings::parameterCount).toArray();
    long needed = Arrays.stream(counts).asLongStream().sum();
    if (needed != values.size()) {
      throw UNBOUND_PARAMETER.error(
          "The statements take %d value(s), each its own in turn, but the request has %d.",
          needed, values.size());
    }
    List<List<Value>> shares = new ArrayList<>();
    int start = 0;
    for (int count : counts) {
      shares.add(values.subList(start, start + count));
      start += count;
    }
    return shares;
  }

  private static int parameterCount(SqlText part) {
    try {
      return part.parameterCount();
    } catch (SqlError e) {
      throw e.within(part.start());
    }
  }

  private static Value value(String type, JsonNode value) {
    if (value.isContainerNode()) {
      throw INVALID_ARGUMENT.error("A value must be sent as text.");
    }
    return value.isNull() || value.isMissingNode()
        ? Value.NULL
        : BoundValues.parse(type, value.asText());
  }
}
