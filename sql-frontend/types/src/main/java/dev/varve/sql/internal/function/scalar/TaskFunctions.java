package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.TEXT_TOO_LONG;
import static dev.varve.sql.internal.function.scalar.Parameters.ANY;
import static dev.varve.sql.internal.function.scalar.Parameters.EACH_ROW;
import static dev.varve.sql.internal.function.scalar.Parameters.STATEMENT;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Scalars.function;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.function.TaskContext;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import dev.varve.sql.internal.type.variant.VariantPath;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The system functions that tasks and procedures call. */
final class TaskFunctions {
  private static final int MAX_RETURN_BYTES = 10_000;

  private TaskFunctions() {}

  static @Nullable Overloads define(String name) {
    Parameter<TaskContext> task = STATEMENT.map(FunctionContext::task);
    Parameter<Optional<String>> optionalText = TEXT.map(Optional::of).or(Optional.empty());
    return switch (name) {
      case "SYSTEM$SET_RETURN_VALUE" ->
          function(SqlType.VARCHAR, EACH_ROW, TEXT, TaskFunctions::setReturnValue);
      case "SYSTEM$GET_PREDECESSOR_RETURN_VALUE" ->
          function(
              SqlType.VARCHAR,
              task,
              optionalText,
              (run, predecessor) -> run.predecessorReturnValue(predecessor.orElse(null)));
      case "SYSTEM$TASK_RUNTIME_INFO" ->
          function(
              SqlType.VARCHAR, task, TEXT, (run, item) -> run.runtimeInfo(Ascii.toUpperCase(item)));
      case "SYSTEM$CURRENT_USER_TASK_NAME" ->
          function(SqlType.VARCHAR, task, run -> run.runtimeInfo("CURRENT_TASK_NAME"));
      case "SYSTEM$GET_TASK_GRAPH_CONFIG" ->
          function(SqlType.VARCHAR, STATEMENT, optionalText, TaskFunctions::config);
      // There is no event table, so what is logged or traced goes nowhere.
      case "SYSTEM$LOG",
          "SYSTEM$LOG_TRACE",
          "SYSTEM$LOG_DEBUG",
          "SYSTEM$LOG_INFO",
          "SYSTEM$LOG_WARN",
          "SYSTEM$LOG_ERROR",
          "SYSTEM$LOG_FATAL",
          "SYSTEM$ADD_EVENT",
          "SYSTEM$SET_SPAN_ATTRIBUTES" ->
          function(SqlType.VARCHAR, ANY.repeated(1), ignored -> null);
      default -> null;
    };
  }

  private static String setReturnValue(FunctionContext statement, String value) {
    if (value.getBytes(UTF_8).length > MAX_RETURN_BYTES) {
      throw TEXT_TOO_LONG.error("A task's return value has at most %,d bytes.", MAX_RETURN_BYTES);
    }
    statement.task().setReturnValue(value);
    return value;
  }

  private static @Nullable String config(FunctionContext statement, Optional<String> path) {
    String json = statement.task().graphConfig();
    if (json == null || path.isEmpty()) {
      return json;
    }
    Variant config = Json.parse(json);
    Variant part = config == null ? null : VariantPath.of(path.get()).find(config);
    return part == null ? null : (String) Conversions.convert(part, SqlType.VARCHAR, statement);
  }
}
