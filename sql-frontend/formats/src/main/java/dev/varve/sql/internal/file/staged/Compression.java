package dev.varve.sql.internal.file.staged;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import io.airlift.compress.zstd.ZstdInputStream;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.brotli.dec.BrotliInputStream;

/** How a whole staged file is packed. */
public enum Compression {
  NONE(""),
  GZIP(".gz"),
  BZ2(".bz2"),
  ZSTD(".zst"),
  BROTLI(".br"),
  DEFLATE(".deflate"),
  RAW_DEFLATE(".raw_deflate");

  /** The most bytes that a staged file may have, packed or not. */
  public static final int MAX_BYTES = 1 << 29;

  private final String extension;

  Compression(String extension) {
    this.extension = extension;
  }

  public String extension() {
    return extension;
  }

  /** By the first bytes, or for the two kinds of deflate by the name. */
  public static Compression detect(String name, byte[] bytes) {
    String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 10));
    if (start.startsWith("1f8b")) {
      return GZIP;
    } else if (start.startsWith("28b52ffd")) {
      return ZSTD;
    } else if (start.matches("425a683.(314159265359|177245385090)")) {
      return BZ2;
    } else if (name.endsWith(RAW_DEFLATE.extension)) {
      return RAW_DEFLATE;
    }
    return name.endsWith(DEFLATE.extension) || start.matches("78(01|9c|da).*") ? DEFLATE : NONE;
  }

  byte[] unpack(String name, byte[] bytes) {
    if (this == NONE) {
      return bytes;
    }
    byte[] unpacked;
    try (InputStream in = unpacking(new ByteArrayInputStream(bytes))) {
      unpacked = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException | RuntimeException e) {
      throw BAD_FILE
          .error("%s cannot be unpacked: it is damaged, or it is not %s.", name, this)
          .causedBy(e);
    }
    if (unpacked.length > MAX_BYTES) {
      throw LIMIT_EXCEEDED.error("%s unpacks to more than %,d bytes. Split it.", name, MAX_BYTES);
    }
    return unpacked;
  }

  public byte[] pack(byte[] bytes) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = packing(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private InputStream unpacking(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP -> new GZIPInputStream(in);
      case BZ2 -> new BZip2CompressorInputStream(in, /* decompressConcatenated= */ true);
      case ZSTD -> new ZstdInputStream(in);
      case BROTLI -> new BrotliInputStream(in);
      case DEFLATE, RAW_DEFLATE -> new DeflateCompressorInputStream(in, deflating());
    };
  }

  private OutputStream packing(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out);
      case BZ2 -> new BZip2CompressorOutputStream(out);
      case ZSTD -> new ZstdOutputStream(out);
      case DEFLATE, RAW_DEFLATE -> new DeflateCompressorOutputStream(out, deflating());
      case BROTLI ->
          throw NOT_SUPPORTED.error("Writing BROTLI is not supported. Use GZIP or ZSTD.");
    };
  }

  private DeflateParameters deflating() {
    DeflateParameters parameters = new DeflateParameters();
    parameters.setWithZlibHeader(this == DEFLATE);
    return parameters;
  }
}
