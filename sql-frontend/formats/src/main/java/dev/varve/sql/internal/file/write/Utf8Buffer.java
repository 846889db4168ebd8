package dev.varve.sql.internal.file.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.varve.sql.internal.type.datetime.IsoText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Collects text as UTF-8. Numbers and times go straight to bytes, without becoming strings. */
final class Utf8Buffer {
  /** Enough for any number, date or time. */
  private static final int ROOM_FOR_A_VALUE = 32;

  private static final long MICROS_A_DAY = 86_400_000_000L;

  private byte[] bytes = new byte[256];
  private int size;

  // The last timestamp. In a history each comes again, since a version ends where the next starts.
  private final byte[] timestamp = new byte[ROOM_FOR_A_VALUE];
  private int timestampLength;
  private long timestampMicros;

  int size() {
    return size;
  }

  void appendAscii(char c) {
    reserve(1);
    bytes[size++] = (byte) c;
  }

  void append(String text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x80) {
        byte[] encoded = text.getBytes(UTF_8);
        append(encoded, encoded.length);
        return;
      }
      bytes[size + i] = (byte) c;
    }
    size += text.length();
  }

  private void append(byte[] encoded, int length) {
    reserve(length);
    System.arraycopy(encoded, 0, bytes, size, length);
    size += length;
  }

  void appendInteger(long number) {
    reserve(ROOM_FOR_A_VALUE);
    size = NumberOutput.outputLong(number, bytes, size);
  }

  void appendDate(long epochDay) {
    reserve(ROOM_FOR_A_VALUE);
    size = IsoText.writeDate(epochDay, bytes, size);
  }

  /** In ISO form, with the decimals that it needs. */
  void appendTimestamp(long micros) {
    if (timestampLength == 0 || micros != timestampMicros) {
      long day = Math.floorDiv(micros, MICROS_A_DAY);
      long ofDay = micros - day * MICROS_A_DAY;
      int decimals = 0;
      for (long rest = ofDay % 1_000_000; rest != 0; rest = rest * 10 % 1_000_000) {
        decimals++;
      }
      int end = IsoText.writeDate(day, timestamp, 0);
      timestamp[end] = ' ';
      timestampLength = IsoText.writeTime(ofDay, decimals, timestamp, end + 1);
      timestampMicros = micros;
    }
    append(timestamp, timestampLength);
  }

  /** Keeps only the first bytes. */
  void truncate(int count) {
    size = count;
  }

  /** Writes the text, and empties the buffer. */
  void drainTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
    size = 0;
  }

  private void reserve(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
    }
  }
}
