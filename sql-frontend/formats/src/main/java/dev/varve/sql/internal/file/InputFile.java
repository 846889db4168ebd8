package dev.varve.sql.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.errorprone.annotations.FormatMethod;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A file that can be read any number of times, unpacked on the way if it is gzipped. */
public final class InputFile {
  private static final int BUFFER_SIZE = 1 << 16;
  private static final int MAX_CONTENT_BYTES = 1 << 30;

  private final String name;
  private final Path path;
  private final LongConsumer observer;

  private InputFile(String name, Path path, LongConsumer observer) {
    this.name = name;
    this.path = path;
    this.observer = observer;
  }

  public static InputFile of(Path path) {
    return of(path.toString(), path);
  }

  /** A file that messages call by the given name. */
  public static InputFile of(String name, Path path) {
    return new InputFile(name, path, bytes -> {});
  }

  /** This file, telling the size of each block that is read. The observer may throw to stop. */
  public InputFile observedBy(LongConsumer observer) {
    return new InputFile(name, path, observer);
  }

  public String name() {
    return name;
  }

  /** The size on disk, in bytes. */
  public long size() {
    try {
      return Files.size(path);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** The whole text, for a script or another small file. */
  public String text() {
    return TextFile.of(this, Optional.empty(), "Save it as UTF-8.").read();
  }

  /** The first bytes, as ISO 8859-1 text. They tell the formats that are not text. */
  public String signature() {
    try (InputStream in = bytes()) {
      return new String(in.readNBytes(4), ISO_8859_1);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** All the bytes, for a format that is not read from start to end. */
  public byte[] content() {
    try (InputStream in = bytes()) {
      byte[] content = size() > MAX_CONTENT_BYTES ? null : in.readNBytes(MAX_CONTENT_BYTES + 1);
      if (content == null || content.length > MAX_CONTENT_BYTES) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "%s is larger than the limit of %,d bytes for its format.", name, MAX_CONTENT_BYTES);
      }
      return content;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Lets the observer stop work on bytes that have been read. */
  public void checkpoint() {
    observer.accept(0);
  }

  InputStream bytes() throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new IOException(Files.isDirectory(path) ? "it is a folder" : "it is no regular file");
    }
    InputStream in = new BufferedInputStream(new Observed(Files.newInputStream(path)), BUFFER_SIZE);
    try {
      in.mark(2);
      boolean gzipped = in.read() == 0x1F && in.read() == 0x8B;
      in.reset();
      return gzipped ? new GZIPInputStream(in, BUFFER_SIZE) : in;
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  public SqlError unreadable(IOException cause) {
    return FileErrors.cannot("read " + name, cause);
  }

  /** A fault in the content, at a line. */
  @FormatMethod
  public SqlError fault(long line, String format, @Nullable Object... arguments) {
    return ErrorCode.BAD_FILE.error(
        "%s, line %d: %s", name, line, String.format(Locale.ROOT, format, arguments));
  }

  private final class Observed extends FilterInputStream {
    Observed(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = in.read(buffer, offset, length);
      observer.accept(Math.max(count, 0));
      return count;
    }
  }
}
