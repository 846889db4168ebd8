package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.function.scalar.Parameters.ANY;
import static dev.varve.sql.internal.function.scalar.Parameters.EACH_ROW;
import static dev.varve.sql.internal.function.scalar.Parameters.REAL;
import static dev.varve.sql.internal.function.scalar.Parameters.STATEMENT;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.TRUTH;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Parameters.decimal;
import static dev.varve.sql.internal.function.scalar.Parameters.rowNumber;
import static dev.varve.sql.internal.function.scalar.Scalars.function;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.StableHash;
import dev.varve.sql.internal.type.text.CodePoints;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Functions of the clock, the session and the catalog, and those that make values up. */
final class ContextFunctions {
  private static final SqlType LONG = SqlType.number(19, 0);
  private static final SqlType UUID_TEXT = SqlType.varchar(36);

  private ContextFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "GETDATE", "SYSTIMESTAMP" ->
          site -> now(site, Kind.TIMESTAMP_LTZ);
      case "CURRENT_TIME", "LOCALTIME" -> site -> now(site, Kind.TIME);
      case "CURRENT_DATE" ->
          function(SqlType.DATE, STATEMENT, statement -> statement.now().atZone(statement.zone()));
      case "SYSDATE" ->
          function(
              SqlType.TIMESTAMP_NTZ,
              STATEMENT,
              statement -> statement.now().atZone(ZoneOffset.UTC));
      case "CURRENT_DATABASE" -> function(SqlType.VARCHAR, STATEMENT, FunctionContext::database);
      case "CURRENT_SCHEMA" -> function(SqlType.VARCHAR, STATEMENT, FunctionContext::schema);
      case "CURRENT_USER" -> function(SqlType.VARCHAR, STATEMENT, FunctionContext::user);
      case "CURRENT_ROLE" -> function(SqlType.VARCHAR, STATEMENT, FunctionContext::role);
      case "CURRENT_WAREHOUSE" -> function(SqlType.VARCHAR, STATEMENT, FunctionContext::warehouse);
      case "CURRENT_ACCOUNT" -> function(SqlType.VARCHAR, STATEMENT, statement -> "VARVE");
      case "CURRENT_REGION" -> function(SqlType.VARCHAR, STATEMENT, statement -> "LOCAL");
      case "CURRENT_VERSION" ->
          function(SqlType.VARCHAR, STATEMENT, statement -> FunctionContext.SNOWFLAKE_VERSION);
      case "CURRENT_SESSION" ->
          function(SqlType.VARCHAR, STATEMENT, statement -> Long.toString(statement.sessionId()));
      case "CURRENT_TRANSACTION" ->
          function(SqlType.VARCHAR, STATEMENT, ContextFunctions::currentTransaction);
      case "LAST_QUERY_ID" ->
          function(
              SqlType.VARCHAR,
              STATEMENT,
              WHOLE.map(Math::toIntExact).or(-1),
              FunctionContext::lastQueryId);
      case "SYSTEM$ABORT_TRANSACTION" ->
          function(
              SqlType.VARCHAR,
              EACH_ROW,
              WHOLE,
              (context, id) ->
                  context.abortTransaction(id)
                      ? "Aborted transaction id: " + id
                      : "Could not abort transaction id " + id + ": it is not running.");
      case "SYSTEM$CANCEL_ALL_QUERIES" ->
          function(
              SqlType.VARCHAR,
              EACH_ROW,
              WHOLE,
              (context, session) ->
                  context.cancelSession(session) ? "1 cancelled." : "No active running queries.");
      case "GET_DDL" ->
          function(SqlType.VARCHAR, STATEMENT, TEXT, TEXT, TRUTH.or(false), FunctionContext::ddl);
      case "SYSTEM$PIPE_STATUS" ->
          function(SqlType.VARCHAR, STATEMENT, TEXT, FunctionContext::pipeStatus);
      case "SYSTEM$STREAM_HAS_DATA" ->
          function(SqlType.BOOLEAN, STATEMENT, TEXT, FunctionContext::streamHasData);
      case "NEXTVAL" -> function(SqlType.INTEGER, EACH_ROW, TEXT, FunctionContext::nextValue);
      case "SEQ1", "SEQ2", "SEQ4", "SEQ8" -> site -> counter(site, name.charAt(3) - '0');
      case "RANDOM" ->
          site ->
              site.count() == 0
                  ? function(LONG, EACH_ROW, statement -> statement.random().nextLong())
                  : function(
                      LONG, WHOLE, rowNumber(), (seed, row) -> StableHash.of(List.of(seed, row)));
      case "UNIFORM" -> ContextFunctions::uniform;
      case "UUID_STRING" ->
          site ->
              site.count() == 0
                  ? function(
                      UUID_TEXT,
                      EACH_ROW,
                      statement ->
                          uuid(4, statement.random().nextLong(), statement.random().nextLong()))
                  : function(UUID_TEXT, TEXT, TEXT, ContextFunctions::namedUuid);
      default -> null;
    };
  }

  private static @Nullable String currentTransaction(FunctionContext statement) {
    Long id = statement.transactionId();
    return id == null ? null : id.toString();
  }

  private static Signature now(CallSite site, Kind kind) {
    SqlType type = new SqlType(kind, 0, site.literalInteger(0, 0, 9, 9));
    return function(
        type,
        WHOLE.or(9L),
        STATEMENT,
        (digits, statement) -> statement.now().atZone(statement.zone()));
  }

  /** Counts rows in so many bytes, and then wraps to 0 or, if it is signed, to the least value. */
  private static Signature counter(CallSite site, int bytes) {
    int unusedBits = Long.SIZE - Byte.SIZE * bytes;
    boolean signed = site.literalInteger(0, 0, 1, 0) == 1;
    return function(
        LONG,
        WHOLE.or(0L),
        rowNumber(),
        (flag, row) ->
            signed ? row << unusedBits >> unusedBits : row & Long.MAX_VALUE >> unusedBits);
  }

  /** Spreads the values of a generator evenly between two bounds, both included. */
  private static Signature uniform(CallSite site) {
    SqlType type = Coercion.commonType(List.of(site.numeric(0), site.numeric(1)));
    Parameter<Double> fraction = ANY.map(seed -> (StableHash.of(List.of(seed)) >>> 11) * 0x1p-53);
    if (type.kind() == Kind.FLOAT) {
      return function(
          type, REAL, REAL, fraction, (least, most, share) -> least + (most - least) * share);
    }
    return function(
        type,
        decimal(type),
        decimal(type),
        fraction,
        (least, most, share) -> {
          if (least.compareTo(most) > 0) {
            throw INVALID_ARGUMENT.error(
                "UNIFORM needs its bounds in order, not %s and %s.", least, most);
          }
          BigDecimal width = most.subtract(least).add(least.ulp());
          return least
              .add(width.multiply(BigDecimal.valueOf(share)))
              .setScale(type.scale(), RoundingMode.FLOOR);
        });
  }

  private static String namedUuid(String namespace, String name) {
    if (!namespace.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw INVALID_VALUE.error("%s is not a valid UUID.", CodePoints.quoted(namespace));
    }
    MessageDigest sha1 = EncodingFunctions.digester("SHA-1");
    sha1.update(HexFormat.of().parseHex(namespace.replace("-", "")));
    ByteBuffer hash = ByteBuffer.wrap(sha1.digest(name.getBytes(UTF_8)));
    return uuid(5, hash.getLong(), hash.getLong());
  }

  /** Sets the version and variant bits of RFC 4122. */
  private static String uuid(long version, long high, long low) {
    return new UUID((high & ~0xF000L) | version << 12, (low & Long.MAX_VALUE >> 1) | Long.MIN_VALUE)
        .toString();
  }
}
