package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.function.scalar.Parameters.ANY;
import static dev.varve.sql.internal.function.scalar.Parameters.BYTES;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Scalars.function;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.StableHash;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.text.BinaryFormat;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hashes, and bytes written as text. Text is taken as its UTF-8 bytes. */
final class EncodingFunctions {
  private static final String BASE64_SYMBOLS = "+/=";

  private EncodingFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "MD5", "MD5_HEX" ->
          site -> function(SqlType.varchar(32), digest(site, "MD5"), HexFormat.of()::formatHex);
      case "MD5_BINARY" -> site -> function(SqlType.binary(16), digest(site, "MD5"), hash -> hash);
      case "MD5_NUMBER_UPPER64" ->
          site ->
              function(
                  SqlType.INTEGER,
                  digest(site, "MD5"),
                  hash -> new BigDecimal(new BigInteger(1, hash, 0, 8)));
      case "MD5_NUMBER_LOWER64" ->
          site ->
              function(
                  SqlType.INTEGER,
                  digest(site, "MD5"),
                  hash -> new BigDecimal(new BigInteger(1, hash, 8, 8)));
      case "SHA1", "SHA1_HEX" ->
          site -> function(SqlType.varchar(40), digest(site, "SHA-1"), HexFormat.of()::formatHex);
      case "SHA1_BINARY" ->
          site -> function(SqlType.binary(20), digest(site, "SHA-1"), hash -> hash);
      case "SHA2", "SHA2_HEX" ->
          site -> function(SqlType.varchar(128), sha2(site), HexFormat.of()::formatHex);
      case "SHA2_BINARY" -> site -> function(SqlType.binary(64), sha2(site), hash -> hash);
      case "HASH" ->
          function(
              SqlType.number(19, 0), ANY.whenNull(Variant.UNDEFINED).repeated(1), StableHash::of);
      case "HEX_ENCODE" ->
          site ->
              function(
                  SqlType.VARCHAR,
                  bytes(site),
                  WHOLE.or(1L),
                  (bytes, upper) ->
                      (upper == 0 ? HexFormat.of() : HexFormat.of().withUpperCase())
                          .formatHex(bytes));
      case "HEX_DECODE_STRING",
          "TRY_HEX_DECODE_STRING",
          "HEX_DECODE_BINARY",
          "TRY_HEX_DECODE_BINARY" ->
          decoding(name, TEXT, BinaryFormat.HEX);
      case "BASE64_ENCODE" ->
          site ->
              function(
                  SqlType.VARCHAR,
                  bytes(site),
                  WHOLE.or(0L),
                  alphabet(),
                  EncodingFunctions::base64);
      case "BASE64_DECODE_STRING",
          "TRY_BASE64_DECODE_STRING",
          "BASE64_DECODE_BINARY",
          "TRY_BASE64_DECODE_BINARY" ->
          decoding(
              name,
              TEXT.and(
                  alphabet(),
                  (text, symbols) -> TextEditing.translate(text, symbols, BASE64_SYMBOLS)),
              BinaryFormat.BASE64);
      default -> null;
    };
  }

  /** The first argument as bytes. */
  static Parameter<byte[]> bytes(CallSite site) {
    return TextFunctions.isBinary(site)
        ? BYTES.map(Binary::toByteArray)
        : TEXT.map(text -> text.getBytes(UTF_8));
  }

  static MessageDigest digester(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw NOT_SUPPORTED.error("This Java runtime does not offer %s.", algorithm).causedBy(e);
    }
  }

  private static Parameter<byte[]> digest(CallSite site, String algorithm) {
    return bytes(site).map(bytes -> digester(algorithm).digest(bytes));
  }

  private static Parameter<byte[]> sha2(CallSite site) {
    return bytes(site)
        .and(
            WHOLE.or(256L),
            (bytes, bits) -> {
              if (bits != 224 && bits != 256 && bits != 384 && bits != 512) {
                throw INVALID_ARGUMENT.error(
                    "A SHA2 digest has 224, 256, 384 or 512 bits, not %d.", bits);
              }
              return digester("SHA-" + bits).digest(bytes);
            });
  }

  /**
   * The symbols for 62, 63 and padding, of which a call may replace the first one, two or three.
   */
  private static Parameter<String> alphabet() {
    return TEXT.or("")
        .map(
            given -> {
              String symbols = given + BASE64_SYMBOLS.substring(Math.min(given.length(), 3));
              if (!symbols.matches("\\p{Punct}{3}") || symbols.chars().distinct().count() < 3) {
                throw INVALID_ARGUMENT.error(
                    "A Base64 alphabet is up to three different symbols, not %s.",
                    CodePoints.quoted(given));
              }
              return symbols;
            });
  }

  private static String base64(byte[] bytes, long lineLength, String symbols) {
    String text =
        TextEditing.translate(Base64.getEncoder().encodeToString(bytes), BASE64_SYMBOLS, symbols);
    return lineLength <= 0
        ? text
        : String.join("\n", Splitter.fixedLength(Math.toIntExact(lineLength)).split(text));
  }

  private static Signature decoding(String name, Parameter<String> encoded, BinaryFormat format) {
    boolean toText = name.endsWith("_STRING");
    return function(
        toText ? SqlType.VARCHAR : SqlType.BINARY,
        encoded,
        text -> {
          Supplier<Object> decode =
              () -> toText ? BinaryFormat.UTF8.print(format.parse(text)) : format.parse(text);
          return name.startsWith("TRY_") ? Cast.attempt(decode) : decode.get();
        });
  }
}
