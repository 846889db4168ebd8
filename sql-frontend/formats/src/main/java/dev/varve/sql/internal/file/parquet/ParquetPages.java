package dev.varve.sql.internal.file.parquet;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, each unpacked when it is asked for. */
final class ParquetPages implements PageReader {
  private static final int MAX_PAGE_BYTES = 1 << 29;

  private final ColumnMetaData chunk;
  private final ByteArrayInputStream in;
  private final @Nullable DictionaryPage dictionary;
  private long valuesLeft;

  ParquetPages(byte[] file, ColumnMetaData chunk) throws IOException {
    long start = chunk.getData_page_offset();
    if (chunk.getDictionary_page_offset() > 0) {
      start = Math.min(start, chunk.getDictionary_page_offset());
    }
    this.chunk = chunk;
    this.valuesLeft = chunk.getNum_values();
    this.in = new ByteArrayInputStream(file, Math.toIntExact(start), file.length - (int) start);
    PageHeader first = Util.readPageHeader(in);
    if (first.getType() == PageType.DICTIONARY_PAGE) {
      byte[] values = unpack(body(first), first.getUncompressed_page_size());
      int count = first.getDictionary_page_header().getNum_values();
      if (count > values.length) {
        throw new IOException("a dictionary has more values than bytes");
      }
      this.dictionary = new DictionaryPage(BytesInput.from(values), count, Encoding.PLAIN);
    } else {
      this.dictionary = null;
      in.reset();
    }
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    return dictionary;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getNum_values();
  }

  @Override
  public @Nullable DataPage readPage() {
    try {
      while (valuesLeft > 0) {
        PageHeader header = Util.readPageHeader(in);
        byte[] body = body(header);
        DataPage page =
            switch (header.getType()) {
              case DATA_PAGE -> version1(header, body);
              case DATA_PAGE_V2 -> version2(header, body);
              default -> null;
            };
        if (page != null && page.getValueCount() > 0) {
          valuesLeft -= page.getValueCount();
          return page;
        }
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] body(PageHeader header) throws IOException {
    byte[] body = in.readNBytes(header.getCompressed_page_size());
    CRC32 crc = new CRC32();
    crc.update(body);
    if (header.isSetCrc() && header.getCrc() != (int) crc.getValue()) {
      throw new IOException("a page's checksum is wrong");
    }
    return body;
  }

  private DataPage version1(PageHeader header, byte[] body) throws IOException {
    DataPageHeader page = header.getData_page_header();
    byte[] data = unpack(body, header.getUncompressed_page_size());
    return new DataPageV1(
        BytesInput.from(data),
        page.getNum_values(),
        data.length,
        null,
        Encoding.valueOf(page.getRepetition_level_encoding().name()),
        Encoding.valueOf(page.getDefinition_level_encoding().name()),
        Encoding.valueOf(page.getEncoding().name()));
  }

  /** In this version the levels come first, and are never compressed. */
  private DataPage version2(PageHeader header, byte[] body) throws IOException {
    DataPageHeaderV2 page = header.getData_page_header_v2();
    int repetition = page.getRepetition_levels_byte_length();
    int levels = repetition + page.getDefinition_levels_byte_length();
    byte[] data = Arrays.copyOfRange(body, levels, body.length);
    return DataPageV2.uncompressed(
        page.getNum_rows(),
        page.getNum_nulls(),
        page.getNum_values(),
        BytesInput.from(body, 0, repetition),
        BytesInput.from(body, repetition, levels - repetition),
        Encoding.valueOf(page.getEncoding().name()),
        BytesInput.from(
            page.isIs_compressed()
                ? unpack(data, header.getUncompressed_page_size() - levels)
                : data),
        null);
  }

  private byte[] unpack(byte[] packed, int size) throws IOException {
    if (size > MAX_PAGE_BYTES) {
      throw LIMIT_EXCEEDED.error("A page of a Parquet file may hold %,d bytes.", MAX_PAGE_BYTES);
    } else if (size == 0) {
      return new byte[0];
    }
    InputStream stream = new ByteArrayInputStream(packed);
    byte[] unpacked =
        switch (chunk.getCodec()) {
          case UNCOMPRESSED -> packed;
          case SNAPPY -> unpack(new SnappyDecompressor(), packed, size);
          case ZSTD -> unpack(new ZstdDecompressor(), packed, size);
          case LZ4_RAW -> unpack(new Lz4Decompressor(), packed, size);
          case GZIP -> read(new GZIPInputStream(stream), size);
          case BROTLI -> read(new BrotliInputStream(stream), size);
          case LZ4, LZO ->
              throw NOT_SUPPORTED.error(
                  "Hadoop's codec %s is not supported. Write the file with SNAPPY, ZSTD, GZIP,"
                      + " BROTLI or LZ4_RAW.",
                  chunk.getCodec());
        };
    if (unpacked.length != size) {
      throw new IOException("a page has another size than its header says");
    }
    return unpacked;
  }

  private static byte[] unpack(Decompressor codec, byte[] packed, int size) {
    byte[] unpacked = new byte[size];
    int length = codec.decompress(packed, 0, packed.length, unpacked, 0, size);
    return length == size ? unpacked : Arrays.copyOf(unpacked, length);
  }

  /** Reads one byte more than is expected, so that the stream reaches its checksum. */
  private static byte[] read(InputStream stream, int size) throws IOException {
    try (stream) {
      return stream.readNBytes(size + 1);
    }
  }
}
