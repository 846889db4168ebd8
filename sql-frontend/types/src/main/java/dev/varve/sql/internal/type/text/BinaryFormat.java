package dev.varve.sql.internal.type.text;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HexFormat;

/** A way to write bytes as text. */
public enum BinaryFormat {
  HEX,
  BASE64,
  UTF8;

  public static BinaryFormat named(String name) {
    return switch (Ascii.toUpperCase(name)) {
      case "HEX" -> HEX;
      case "BASE64" -> BASE64;
      case "UTF8", "UTF-8" -> UTF8;
      default ->
          throw INVALID_ARGUMENT.error(
              "A binary format is HEX, BASE64 or UTF-8, not %s.", CodePoints.quoted(name));
    };
  }

  public Binary parse(String text) {
    try {
      return switch (this) {
        case HEX -> Binary.copyOf(HexFormat.of().parseHex(text));
        case BASE64 -> Binary.copyOf(Base64.getDecoder().decode(text.replaceAll("\\s", "")));
        case UTF8 -> Binary.utf8(text);
      };
    } catch (IllegalArgumentException e) {
      throw INVALID_VALUE.error("%s is not valid %s.", CodePoints.quoted(text), this).causedBy(e);
    }
  }

  public String print(Binary binary) {
    return switch (this) {
      case HEX -> binary.toString();
      case BASE64 -> Base64.getEncoder().encodeToString(binary.toByteArray());
      case UTF8 -> decode(binary);
    };
  }

  private static String decode(Binary binary) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(binary.toByteArray())).toString();
    } catch (CharacterCodingException e) {
      throw INVALID_VALUE
          .error("The bytes %s are not valid UTF-8.", CodePoints.abridged(binary.toString()))
          .causedBy(e);
    }
  }
}
