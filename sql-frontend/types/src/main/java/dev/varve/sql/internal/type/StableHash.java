package dev.varve.sql.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;

/**
 * A 64-bit hash of Java values that is the same in every run and release. Numbers that are equal
 * hash alike whatever their type or scale, and so do timestamps at one instant.
 */
public final class StableHash {
  private final Hasher hasher = Hashing.farmHashFingerprint64().newHasher(256);

  private StableHash() {}

  /** The hash of a row, in which {@link Variant#UNDEFINED} stands for NULL. */
  public static long of(List<?> values) {
    StableHash hash = new StableHash();
    for (Object value : values) {
      hash.add(Variant.of(value));
    }
    return hash.hasher.hash().asLong();
  }

  private void add(Variant value) {
    Object scalar = value.scalar();
    if (scalar instanceof Double number && Double.isFinite(number)) {
      add(
          Variant.of(
              number == Math.rint(number) ? new BigDecimal(number) : BigDecimal.valueOf(number)));
      return;
    }
    hasher.putInt(value.type().name().hashCode());
    if (scalar instanceof Temporal) {
      Instant instant = Moments.of(scalar, Formats.DEFAULT).toInstant();
      hasher.putLong(instant.getEpochSecond()).putInt(instant.getNano());
    } else if (scalar != null) {
      addText(scalar.toString());
    } else {
      addParts(value);
    }
  }

  private void addParts(Variant value) {
    hasher.putInt(value.members().size() + value.elements().size());
    for (Map.Entry<String, Variant> member : value.members().entrySet()) {
      addText(member.getKey());
      add(member.getValue());
    }
    for (Variant element : value.elements()) {
      add(element);
    }
  }

  private void addText(String text) {
    hasher.putInt(text.length()).putBytes(text.getBytes(UTF_8));
  }
}
