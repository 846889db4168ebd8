package dev.varve.engine.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** dbt's row ids. */
final class ScdIds {
  private ScdIds() {}

  /** The MD5, in lower-case hex, of the texts joined by {@code |}. */
  static String of(List<String> parts) {
    try {
      byte[] text = String.join("|", parts).getBytes(UTF_8);
      return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java has MD5", e);
    }
  }
}
