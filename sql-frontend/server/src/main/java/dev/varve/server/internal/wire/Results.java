package dev.varve.server.internal.wire;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.server.internal.arrow.ArrowResult;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.value.Description;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.Map;

/** The replies to queries that succeeded. Each also tells the driver where its session now is. */
public final class Results {
  private static final int SELECT_TYPE = 0x1000;
  private static final int COPY_TYPE = 0x3600;
  private static final int SEVERAL_TYPE = 0xA000;

  /** From this version on, the JDBC driver reads a TIMESTAMP_TZ as an instant and an offset. */
  private static final int RESULT_VERSION = 1;

  private static final String INSERTED = "numRowsInserted";
  private static final ImmutableMap<String, String> STATISTICS =
      ImmutableMap.of(
          "number of rows inserted",
          INSERTED,
          "number of rows updated",
          "numRowsUpdated",
          "number of rows deleted",
          "numRowsDeleted",
          "number of multi-joined rows updated",
          "numDmlDuplicates");

  private final ClientSession session;
  private final int maxRows;
  private final boolean readsArrow;

  /** With a {@code maxRows} of 0, every row is sent. */
  public Results(ClientSession session, int maxRows, boolean readsArrow) {
    this.session = session;
    this.readsArrow = readsArrow;
    this.maxRows = maxRows == 0 ? Integer.MAX_VALUE : maxRows;
  }

  /** The receipt for an asynchronous query. */
  public static Reply submitted(String queryId) {
    ObjectNode data = Reply.object().put("queryId", queryId).put("queryResultFormat", "json");
    data.putArray("rowtype");
    data.putArray("rowset");
    return Reply.success(data);
  }

  public Reply of(Result result) {
    return of(result, result.rows());
  }

  /** A batch is one statement to a driver, with the counts of its runs added up. */
  public Reply ofBatch(List<Result> runs) {
    Result last = runs.get(runs.size() - 1);
    int width = last.fields().size();
    if (!givesCounts(last.kind())) {
      return of(last, RowBatch.concat(width, Lists.transform(runs, Result::rows)).materialize());
    }
    Column[] sums = new Column[width];
    for (int i = 0; i < width; i++) {
      int column = i;
      sums[i] =
          Column.of(runs.stream().mapToLong(run -> run.rows().column(column).narrow(0)).sum());
    }
    return of(last, RowBatch.of(1, sums));
  }

  /** Lists the statements of a request of several, whose results the driver then asks for. */
  public Reply ofSeveral(Result summary, List<Result> results) {
    ObjectNode data = data(summary.queryId(), SEVERAL_TYPE, summary.fields(), summary.rows());
    data.put("resultIds", results.stream().map(Result::queryId).collect(joining(",")));
    data.put(
        "resultTypes",
        results.stream()
            .map(result -> Integer.toString(typeId(result.kind(), result.fields())))
            .collect(joining(",")));
    return Reply.success(data);
  }

  public Reply described(
      String queryId, Description description, int parameterCount, boolean takesBatch) {
    List<Field> fields = description.fields();
    ObjectNode data =
        data(queryId, typeId(description.kind(), fields), fields, RowBatch.empty(fields.size()));
    data.put("numberOfBinds", parameterCount);
    data.put("arrayBindSupported", takesBatch && parameterCount > 0);
    // A parameter takes the type of its value. Until it has one, Snowflake too calls it text.
    ArrayNode parameters = data.putArray("metaDataOfBinds");
    for (int i = 0; i < parameterCount; i++) {
      parameters.addObject().put("name", "").put("type", "TEXT").put("nullable", true);
    }
    return Reply.success(data);
  }

  private Reply of(Result result, RowBatch rows) {
    List<Field> fields = result.fields();
    ObjectNode data = data(result.queryId(), typeId(result.kind(), fields), fields, rows);
    if (givesCounts(result.kind())) {
      ObjectNode statistics = zeroStatistics(data);
      for (int i = 0; i < fields.size(); i++) {
        for (Map.Entry<String, String> statistic : STATISTICS.entrySet()) {
          // An insert into several tables has a count for each, which ends in the table's name.
          if (fields.get(i).name().startsWith(statistic.getKey())) {
            String name = statistic.getValue();
            statistics.put(name, statistics.path(name).asLong() + rows.column(i).narrow(0));
          }
        }
      }
    } else if (result.kind() == StatementKind.DDL && result.updateCount() > 0) {
      // CREATE TABLE AS gives only a status, so this is where dbt finds a model's rows.
      zeroStatistics(data).put(INSERTED, result.updateCount());
    }
    return Reply.success(data);
  }

  private static ObjectNode zeroStatistics(ObjectNode data) {
    ObjectNode statistics = data.putObject("stats");
    STATISTICS.values().forEach(name -> statistics.put(name, 0));
    return statistics;
  }

  private ObjectNode data(String queryId, int typeId, List<Field> fields, RowBatch rows) {
    int size = Math.min(rows.size(), maxRows);
    ClientSession.Context context = session.context();
    Rowset rowset = new Rowset(fields, rows, size, session.formats());
    ObjectNode data =
        Reply.object()
            .put("queryId", queryId)
            .put("statementTypeId", typeId)
            .put("version", RESULT_VERSION)
            .put("total", size)
            .put("returned", size)
            .put("finalDatabaseName", context.database())
            .put("finalSchemaName", context.schema())
            .put("finalWarehouseName", context.warehouse())
            .put("finalRoleName", context.role());
    data.set("parameters", WireParameters.write(session));
    data.set("rowtype", rowset.rowtype());
    if (typeId == SELECT_TYPE && wantsArrow()) {
      byte[] stream =
          size == 0 ? new byte[0] : ArrowResult.encode(fields, rows, size, session.formats());
      return data.put("queryResultFormat", "arrow").put("rowsetBase64", stream);
    }
    return data.put("queryResultFormat", "json").putPOJO("rowset", rowset);
  }

  /** A connector without its Arrow extension asks for JSON by the first of these parameters. */
  private boolean wantsArrow() {
    Map<String, String> given = session.givenParameters();
    String format =
        given.getOrDefault(
            "PYTHON_CONNECTOR_QUERY_RESULT_FORMAT", given.getOrDefault("QUERY_RESULT_FORMAT", ""));
    return readsArrow && !format.equalsIgnoreCase("JSON");
  }

  private static boolean givesCounts(StatementKind kind) {
    return switch (kind) {
      case INSERT, UPDATE, DELETE, MERGE -> true;
      default -> false;
    };
  }

  /** The number by which a driver chooses between rows and an update count, and finds the count. */
  private static int typeId(StatementKind kind, List<Field> fields) {
    return switch (kind) {
      case SELECT, EXPLAIN -> SELECT_TYPE;
      case INSERT -> 0x3100;
      case UPDATE -> 0x3200;
      case DELETE -> 0x3300;
      case MERGE -> 0x3400;
      case COMMAND -> 0x4000;
      case ALTER_SESSION -> 0x4100;
      case USE -> 0x4300;
      case SHOW -> 0x4400;
      case DESCRIBE -> 0x4500;
      case TRANSACTION -> 0x5000;
      case DDL -> 0x6000;
      case OTHER_DML ->
          fields.stream().anyMatch(field -> field.name().equals("rows_loaded"))
              ? COPY_TYPE
              : 0x6000;
    };
  }
}
