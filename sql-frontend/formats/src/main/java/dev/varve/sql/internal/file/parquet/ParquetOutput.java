package dev.varve.sql.internal.file.parquet;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.io.CountingOutputStream;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.plain.FixedLenByteArrayPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** Writes rows as a Parquet file of one row group, with plain values in checksummed pages. */
public final class ParquetOutput {
  private static final int PAGE_BYTES = 1 << 20;
  private static final int PAGE_ROWS = 100_000;
  private static final int FIRST_BUFFER = 1 << 10;

  /**
   * What a column of VARIANT, OBJECT or ARRAY is marked as. Its values are JSON text either way.
   */
  public enum Nested {
    AS_JSON,
    AS_TEXT
  }

  private final boolean snappy;
  private final Nested nested;
  private final Formats formats;

  public ParquetOutput(boolean snappy, Nested nested, Formats formats) {
    this.snappy = snappy;
    this.nested = nested;
    this.formats = formats;
  }

  /** A writer whose files keep the most, and read back as they were. */
  public static ParquetOutput natural(Formats formats) {
    return new ParquetOutput(true, Nested.AS_JSON, formats);
  }

  public void write(List<Field> fields, RowBatch rows, OutputStream target) throws IOException {
    CountingOutputStream out = new CountingOutputStream(target);
    out.write(ParquetFile.MAGIC.getBytes(US_ASCII));
    List<SchemaElement> schema = new ArrayList<>();
    schema.add(new SchemaElement("schema").setNum_children(fields.size()));
    List<ColumnChunk> chunks = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Field field : fields) {
      if (!names.add(field.name())) {
        throw INVALID_QUERY.error(
            "A Parquet file cannot have two columns named %s. Give each its own alias.",
            field.name());
      }
      Column cells = rows.column(chunks.size());
      ParquetColumn column = ParquetColumn.of(field, cells, nested, formats);
      schema.add(column.element());
      chunks.add(writeChunk(column, field.type(), cells, out));
    }
    List<RowGroup> groups =
        rows.isEmpty() ? List.of() : List.of(new RowGroup(chunks, out.getCount(), rows.size()));
    long footer = out.getCount();
    Util.writeFileMetaData(
        new FileMetaData(1, schema, rows.size(), groups).setCreated_by("varve"), out);
    BytesUtils.writeIntLittleEndian(out, (int) (out.getCount() - footer));
    out.write(ParquetFile.MAGIC.getBytes(US_ASCII));
  }

  private ColumnChunk writeChunk(
      ParquetColumn column, SqlType type, Column cells, CountingOutputStream out)
      throws IOException {
    long start = out.getCount();
    long saved = 0;
    for (int row = 0; row < cells.size(); ) {
      int first = row;
      try (ValuesWriter values = valuesWriter(column.element());
          ValuesWriter present =
              new RunLengthBitPackingHybridValuesWriter(
                  1, FIRST_BUFFER, PAGE_BYTES, HeapByteBufferAllocator.getInstance())) {
        for (;
            row < cells.size() && row - first < PAGE_ROWS && values.getBufferedSize() < PAGE_BYTES;
            row++) {
          Object value = type.value(cells.get(row));
          present.writeInteger(value == null ? 0 : 1);
          if (value != null) {
            column.encoder().accept(values, value);
          }
        }
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        BytesInput.concat(present.getBytes(), values.getBytes()).writeAllTo(page);
        saved += writePage(page.toByteArray(), row - first, out);
      }
    }
    long size = out.getCount() - start;
    return new ColumnChunk(start)
        .setMeta_data(
            new ColumnMetaData(
                column.element().getType(),
                List.of(Encoding.PLAIN, Encoding.RLE),
                List.of(column.element().getName()),
                snappy ? CompressionCodec.SNAPPY : CompressionCodec.UNCOMPRESSED,
                cells.size(),
                size + saved,
                size,
                start));
  }

  private static ValuesWriter valuesWriter(SchemaElement element) {
    HeapByteBufferAllocator heap = HeapByteBufferAllocator.getInstance();
    return switch (element.getType()) {
      case BOOLEAN -> new BooleanPlainValuesWriter();
      case FIXED_LEN_BYTE_ARRAY ->
          new FixedLenByteArrayPlainValuesWriter(
              element.getType_length(), FIRST_BUFFER, PAGE_BYTES, heap);
      default -> new PlainValuesWriter(FIRST_BUFFER, PAGE_BYTES, heap);
    };
  }

  /** Writes a page, and gives the number of bytes that compression saved. */
  private int writePage(byte[] page, int count, OutputStream out) throws IOException {
    byte[] stored = snappy ? compress(page) : page;
    CRC32 crc = new CRC32();
    crc.update(stored);
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, page.length, stored.length)
            .setCrc((int) crc.getValue())
            .setData_page_header(
                new DataPageHeader(count, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
        out);
    out.write(stored);
    return page.length - stored.length;
  }

  private static byte[] compress(byte[] page) {
    SnappyCompressor codec = new SnappyCompressor();
    byte[] packed = new byte[codec.maxCompressedLength(page.length)];
    return Arrays.copyOf(packed, codec.compress(page, 0, page.length, packed, 0, packed.length));
  }
}
