package dev.varve.sql.internal.statement.stage.load;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.FILE_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.stage.FileLoad;
import dev.varve.sql.internal.catalog.stage.FileLoad.Rejection;
import dev.varve.sql.internal.catalog.stage.LoadHistory;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads as rows: the result of COPY, COPY_HISTORY, LOAD_HISTORY and VALIDATE. */
final class LoadListings {
  static final String COPY_HISTORY = "COPY_HISTORY";
  static final String VALIDATE = "VALIDATE";

  private record Loaded(SchemaObject<?> table, FileLoad load) {}

  private record Rejected(FileLoad load, Rejection row) {}

  private LoadListings() {}

  static Output result(List<FileLoad> loads) {
    return new ListingColumns<FileLoad>()
        .text("file", one -> one.location() + one.path())
        .text("status", one -> one.status().name())
        .number("rows_parsed", FileLoad::rowsParsed)
        .number("rows_loaded", FileLoad::rowsLoaded)
        .number("error_limit", FileLoad::errorLimit)
        .number("errors_seen", one -> one.rejections().size())
        .text("first_error", one -> one.first(Rejection::message))
        .number("first_error_line", one -> one.first(LoadListings::line))
        .number("first_error_character", one -> null)
        .text("first_error_column_name", one -> one.first(Rejection::column))
        .of(loads);
  }

  private static @Nullable Integer line(Rejection rejection) {
    return rejection.line() == 0 ? null : rejection.line();
  }

  static Output rejections(List<FileLoad> loads) {
    return new ListingColumns<Rejected>()
        .text("ERROR", one -> one.row().message())
        .text("FILE", one -> one.load().path())
        .number("LINE", one -> line(one.row()))
        .number("CHARACTER", one -> null)
        .number("BYTE_OFFSET", one -> null)
        .text("CATEGORY", one -> category(one.row().code()))
        .number("CODE", one -> null)
        .text("SQL_STATE", one -> one.row().code().sqlState())
        .text("COLUMN_NAME", one -> one.row().column())
        .number("ROW_NUMBER", one -> one.row().row() == 0 ? null : one.row().row())
        .number("ROW_START_LINE", one -> line(one.row()))
        .text("REJECTED_RECORD", one -> one.row().text())
        .of(
            loads.stream()
                .flatMap(load -> load.rejections().stream().map(row -> new Rejected(load, row)))
                .toList());
  }

  private static String category(ErrorCode code) {
    return switch (code) {
      case BAD_FILE -> "parsing";
      case NULL_NOT_ALLOWED -> "check_constraint";
      case FILE_ERROR -> "other";
      default -> "conversion";
    };
  }

  /** {@code VALIDATE(table, JOB_ID => id)}, where {@code '_last'} is the table's last COPY. */
  static Output validate(
      List<Value> positional, Map<String, Value> named, StatementContext context) {
    if (positional.size() != 1
        || named.size() != 1
        || !(named.getOrDefault("JOB_ID", Value.NULL).cell() instanceof String job)) {
      throw INVALID_ARGUMENT.error(
          "Write VALIDATE(table, JOB_ID => '_last'), or give a COPY's query id.");
    }
    SchemaObject<?> table =
        context.names().require(ObjectKind.TABLE, Names.parse(positional.get(0)));
    List<FileLoad> copies =
        recent(table, context).map(Loaded::load).filter(load -> load.pipe() == null).toList();
    String id =
        job.equalsIgnoreCase("_last") && !copies.isEmpty()
            ? copies.get(copies.size() - 1).queryId()
            : job;
    return rejections(copies.stream().filter(load -> load.queryId().equals(id)).toList());
  }

  static Output copyHistory(
      List<Value> positional, Map<String, Value> named, StatementContext context) {
    List<String> known = List.of("TABLE_NAME", "START_TIME", "END_TIME", "PIPE_NAME");
    Value name = named.get("TABLE_NAME");
    Instant start = time(named.get("START_TIME"), context).orElse(null);
    if (!positional.isEmpty()
        || name == null
        || start == null
        || !known.containsAll(named.keySet())) {
      throw INVALID_ARGUMENT.error(
          "COPY_HISTORY takes TABLE_NAME => 'name' and START_TIME => time, and then perhaps END_TIME and PIPE_NAME.");
    }
    Instant end = time(named.get("END_TIME"), context).orElse(context.now());
    Optional<Long> pipe =
        Optional.ofNullable(named.get("PIPE_NAME"))
            .map(one -> context.names().require(ObjectKind.PIPE, Names.parse(one)).id());
    Catalog catalog = context.catalog();
    List<Loaded> rows =
        recent(context.names().require(ObjectKind.TABLE, Names.parse(name)), context)
            .filter(one -> !one.load().time().isBefore(start) && !one.load().time().isAfter(end))
            .filter(
                one -> one.load().pipe() == null || catalog.object(one.load().pipe()).isPresent())
            .filter(one -> pipe.isEmpty() || pipe.get().equals(one.load().pipe()))
            .toList();
    return new ListingColumns<Loaded>()
        .text("FILE_NAME", one -> one.load().path())
        .text("STAGE_LOCATION", one -> one.load().location())
        .time("LAST_LOAD_TIME", one -> one.load().time())
        .number("ROW_COUNT", one -> one.load().rowsLoaded())
        .number("ROW_PARSED", one -> one.load().rowsParsed())
        .number("FILE_SIZE", one -> one.load().size())
        .text("FIRST_ERROR_MESSAGE", one -> one.load().first(Rejection::message))
        .number("FIRST_ERROR_LINE_NUMBER", one -> one.load().first(LoadListings::line))
        .number("FIRST_ERROR_CHARACTER_POS", one -> null)
        .text("FIRST_ERROR_COLUMN_NAME", one -> one.load().first(Rejection::column))
        .number("ERROR_COUNT", one -> one.load().rejections().size())
        .number("ERROR_LIMIT", one -> one.load().errorLimit())
        .text("STATUS", one -> inWords(one.load().status()))
        .text("TABLE_CATALOG_NAME", one -> one.table().schema().database())
        .text("TABLE_SCHEMA_NAME", one -> one.table().schema().schema())
        .text("TABLE_NAME", one -> one.table().name().last())
        .text("PIPE_CATALOG_NAME", one -> pipePart(one, 0, catalog))
        .text("PIPE_SCHEMA_NAME", one -> pipePart(one, 1, catalog))
        .text("PIPE_NAME", one -> pipePart(one, 2, catalog))
        .time("PIPE_RECEIVED_TIME", one -> one.load().pipe() == null ? null : one.load().time())
        .number("BYTES_BILLED", one -> null)
        .of(rows);
  }

  /** The view in INFORMATION_SCHEMA, which leaves out what pipes have loaded. */
  static Output loadHistory(Container database, StatementContext context) {
    return new ListingColumns<Loaded>()
        .text("SCHEMA_NAME", one -> one.table().schema().schema())
        .text("FILE_NAME", one -> one.load().location() + one.load().path())
        .text("TABLE_NAME", one -> one.table().name().last())
        .time("LAST_LOAD_TIME", one -> one.load().time())
        .text("STATUS", one -> one.load().status().name())
        .number("ROW_COUNT", one -> one.load().rowsLoaded())
        .number("ROW_PARSED", one -> one.load().rowsParsed())
        .text("FIRST_ERROR_MESSAGE", one -> one.load().first(Rejection::message))
        .number("FIRST_ERROR_LINE_NUMBER", one -> one.load().first(LoadListings::line))
        .number("FIRST_ERROR_CHARACTER_POSITION", one -> null)
        .text("FIRST_ERROR_COL_NAME", one -> one.load().first(Rejection::column))
        .number("ERROR_COUNT", one -> one.load().rejections().size())
        .number("ERROR_LIMIT", one -> one.load().errorLimit())
        .of(
            context.names().visible().stream()
                .filter(object -> database.covers(object.name()))
                .flatMap(table -> recent(table, context))
                .filter(one -> one.load().pipe() == null)
                .toList());
  }

  private static Stream<Loaded> recent(SchemaObject<?> table, StatementContext context) {
    Instant oldest = context.now().minus(LoadHistory.RECENT);
    return context.catalog().loading().history(table.id()).recent().stream()
        .filter(load -> !load.time().isBefore(oldest))
        .map(load -> new Loaded(table, load));
  }

  private static Optional<Instant> time(@Nullable Value value, StatementContext context) {
    return Optional.ofNullable(value)
        .map(one -> (Instant) one.castTo(SqlType.TIMESTAMP_LTZ, context.settings()).value());
  }

  private static String inWords(FileLoad.Status status) {
    return status.name().charAt(0)
        + status.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static @Nullable String pipePart(Loaded loaded, int part, Catalog catalog) {
    Long pipe = loaded.load().pipe();
    return pipe == null ? null : catalog.requireObject(pipe).name().parts().get(part);
  }
}
