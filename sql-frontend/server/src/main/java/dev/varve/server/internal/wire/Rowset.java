package dev.varve.server.internal.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.server.internal.arrow.ArrowResult;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.variant.Variant;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * The rows of a reply, each cell a string or null. They are spelled straight from their columns as
 * the reply is sent, so a large result is never held as text.
 */
final class Rowset extends JsonSerializable.Base {
  private final List<Field> fields;
  private final RowBatch rows;
  private final int size;
  private final Formats formats;

  /** The first {@code size} of the rows. */
  Rowset(List<Field> fields, RowBatch rows, int size, Formats formats) {
    this.fields = fields;
    this.rows = rows;
    this.size = size;
    this.formats = formats;
  }

  /** What tells a driver how to read the cells. Python's needs every key, even as null. */
  ArrayNode rowtype() {
    ArrayNode rowtype = JsonNodeFactory.instance.arrayNode();
    for (Field field : fields) {
      SqlType type = field.type().kind() == SqlType.Kind.NULL ? SqlType.VARCHAR : field.type();
      ObjectNode column =
          rowtype.addObject().put("name", field.name()).put("nullable", !field.notNull());
      column
          .put("type", ArrowResult.logicalType(type).toLowerCase(Locale.ROOT))
          .put("database", "")
          .put("schema", "")
          .put("table", "");
      column.putNull("length").putNull("byteLength").putNull("precision").putNull("scale");
      switch (type.kind()) {
        case VARCHAR, BINARY ->
            column.put("length", type.precision()).put("byteLength", type.precision());
        case NUMBER, TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
            column.put("precision", type.precision()).put("scale", type.scale());
        default -> {}
      }
    }
    return rowtype;
  }

  @Override
  public void serialize(JsonGenerator out, SerializerProvider provider) throws IOException {
    Column[] columns = rows.columns();
    out.writeStartArray();
    for (int row = 0; row < size; row++) {
      out.writeStartArray();
      for (int i = 0; i < columns.length; i++) {
        SqlType type = fields.get(i).type();
        Object value = type.value(columns[i].get(row));
        out.writeString(value == null ? null : spell(type, value));
      }
      out.writeEndArray();
    }
    out.writeEndArray();
  }

  @Override
  public void serializeWithType(JsonGenerator out, SerializerProvider provider, TypeSerializer type)
      throws IOException {
    serialize(out, provider);
  }

  private String spell(SqlType type, Object value) {
    return switch (type.kind()) {
      case NULL, VARCHAR -> (String) value;
      case BOOLEAN -> (Boolean) value ? "1" : "0";
      case NUMBER -> ((BigDecimal) value).toPlainString();
      case FLOAT -> real((Double) value);
      case BINARY -> HexFormat.of().withUpperCase().formatHex(((Binary) value).toByteArray());
      case DATE -> Long.toString(((LocalDate) value).toEpochDay());
      case TIME -> seconds(Instant.EPOCH.plusNanos(((LocalTime) value).toNanoOfDay()), type);
      case TIMESTAMP_NTZ -> seconds(((LocalDateTime) value).toInstant(ZoneOffset.UTC), type);
      case TIMESTAMP_LTZ -> seconds((Instant) value, type);
      case TIMESTAMP_TZ -> {
        OffsetDateTime time = (OffsetDateTime) value;
        int minutes = time.getOffset().getTotalSeconds() / 60;
        yield seconds(time.toInstant(), type) + " " + (minutes + ArrowResult.OFFSET_BIAS);
      }
      case VARIANT, OBJECT, ARRAY -> Json.pretty((Variant) value, formats);
    };
  }

  private static String real(double value) {
    return Double.isInfinite(value) ? (value > 0 ? "inf" : "-inf") : Double.toString(value);
  }

  /** With exactly the type's decimals: the drivers find the fraction by counting characters. */
  private static String seconds(Instant time, SqlType type) {
    return BigDecimal.valueOf(time.getEpochSecond())
        .add(BigDecimal.valueOf(time.getNano(), 9))
        .setScale(type.scale(), RoundingMode.FLOOR)
        .toPlainString();
  }
}
