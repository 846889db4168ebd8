package dev.varve.server.internal.arrow;

import com.google.common.collect.Lists;
import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;

/**
 * Writes Arrow's stream format: a schema, one record batch, and the end mark. Each is a marker, a
 * length and a message, and the batch is followed by its buffers. All are padded to 8 bytes.
 */
final class ArrowStream {
  private static final int MARKER = -1;
  private static final int ALIGNMENT = 8;

  private ArrowStream() {}

  static byte[] write(List<ArrowArray.Named> columns, int rows) {
    List<ArrowArray> arrays = new ArrayList<>();
    addDepthFirst(columns, arrays);
    List<byte[]> buffers = arrays.stream().flatMap(array -> array.buffers().stream()).toList();
    long bodySize = buffers.stream().mapToLong(ArrowStream::padded).sum();
    List<byte[]> messages = List.of(schema(columns), recordBatch(rows, arrays, buffers, bodySize));

    byte[] stream =
        ArrowArray.allocate(
            messages.stream().mapToLong(one -> ALIGNMENT + padded(one)).sum()
                + bodySize
                + ALIGNMENT);
    ByteBuffer out = ArrowArray.writerOf(stream);
    for (byte[] message : messages) {
      putPadded(out.putInt(MARKER).putInt(padded(message)), message);
    }
    buffers.forEach(buffer -> putPadded(out, buffer));
    out.putInt(MARKER).putInt(0);
    return stream;
  }

  private static void addDepthFirst(List<ArrowArray.Named> columns, List<ArrowArray> arrays) {
    for (ArrowArray.Named column : columns) {
      arrays.add(column.array());
      addDepthFirst(column.array().children(), arrays);
    }
  }

  private static byte[] schema(List<ArrowArray.Named> columns) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    int fields = fields(out, columns);
    Schema.startSchema(out);
    Schema.addFields(out, fields);
    return message(out, MessageHeader.Schema, Schema.endSchema(out), 0);
  }

  private static int fields(FlatBufferBuilder out, List<ArrowArray.Named> columns) {
    return out.createVectorOfTables(columns.stream().mapToInt(one -> field(out, one)).toArray());
  }

  private static int field(FlatBufferBuilder out, ArrowArray.Named column) {
    int[] metadata =
        column.metadata().entrySet().stream()
            .mapToInt(
                entry ->
                    KeyValue.createKeyValue(
                        out, out.createString(entry.getKey()), out.createString(entry.getValue())))
            .toArray();
    ArrowType type = column.array().type();
    return Field.createField(
        out,
        out.createString(column.name()),
        /* nullable= */ true,
        type.tag(),
        type.table().applyAsInt(out),
        /* dictionaryOffset= */ 0,
        fields(out, column.array().children()),
        out.createVectorOfTables(metadata));
  }

  /** FlatBuffers builds a vector of structs from its end. */
  private static byte[] recordBatch(
      int rows, List<ArrowArray> arrays, List<byte[]> buffers, long bodySize) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    RecordBatch.startNodesVector(out, arrays.size());
    for (ArrowArray array : Lists.reverse(arrays)) {
      FieldNode.createFieldNode(out, array.length(), array.nullCount());
    }
    int nodes = out.endVector();

    RecordBatch.startBuffersVector(out, buffers.size());
    long offset = bodySize;
    for (byte[] buffer : Lists.reverse(buffers)) {
      offset -= padded(buffer);
      Buffer.createBuffer(out, offset, buffer.length);
    }
    int places = out.endVector();

    RecordBatch.startRecordBatch(out);
    RecordBatch.addLength(out, rows);
    RecordBatch.addNodes(out, nodes);
    RecordBatch.addBuffers(out, places);
    return message(out, MessageHeader.RecordBatch, RecordBatch.endRecordBatch(out), bodySize);
  }

  private static byte[] message(FlatBufferBuilder out, byte kind, int header, long bodySize) {
    out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, bodySize, 0));
    return out.sizedByteArray();
  }

  private static void putPadded(ByteBuffer out, byte[] bytes) {
    out.put(bytes).put(new byte[padded(bytes) - bytes.length]);
  }

  private static int padded(byte[] bytes) {
    return (bytes.length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  }
}
