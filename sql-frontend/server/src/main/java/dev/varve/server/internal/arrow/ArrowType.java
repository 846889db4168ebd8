package dev.varve.server.internal.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import java.util.function.ToIntFunction;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Type;

/**
 * One of Arrow's physical types.
 *
 * @param tag its constant in {@link Type}
 * @param table writes its parameters into a message, and gives their offset
 */
record ArrowType(byte tag, ToIntFunction<FlatBufferBuilder> table) {
  static final ArrowType BOOLEAN = withoutParameters(Type.Bool);
  static final ArrowType UTF8 = withoutParameters(Type.Utf8);
  static final ArrowType BINARY = withoutParameters(Type.Binary);
  static final ArrowType STRUCT = withoutParameters(Type.Struct_);
  static final ArrowType INT32 = new ArrowType(Type.Int, out -> Int.createInt(out, 32, true));
  static final ArrowType INT64 = new ArrowType(Type.Int, out -> Int.createInt(out, 64, true));
  static final ArrowType DATE32 =
      new ArrowType(Type.Date, out -> Date.createDate(out, DateUnit.DAY));
  static final ArrowType DOUBLE =
      new ArrowType(
          Type.FloatingPoint, out -> FloatingPoint.createFloatingPoint(out, Precision.DOUBLE));

  static ArrowType decimal128(int precision, int scale) {
    return new ArrowType(Type.Decimal, out -> Decimal.createDecimal(out, precision, scale, 128));
  }

  private static ArrowType withoutParameters(byte tag) {
    return new ArrowType(
        tag,
        out -> {
          out.startTable(0);
          return out.endTable();
        });
  }
}
