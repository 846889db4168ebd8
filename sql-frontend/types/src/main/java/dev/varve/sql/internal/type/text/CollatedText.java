package dev.varve.sql.internal.type.text;

import dev.varve.engine.internal.column.LooseCell;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cell of a collated text. It equals, hashes and sorts by its collation's key. */
public final class CollatedText implements Comparable<CollatedText>, LooseCell {
  private final String text;
  private final byte[] key;

  CollatedText(String text, byte[] key) {
    this.text = text;
    this.key = key;
  }

  @Override
  public Object exact() {
    return text;
  }

  /** A column's collation says which differences matter, so a mere respelling starts no version. */
  @Override
  public boolean startsVersionAfter(LooseCell other) {
    return !equals(other);
  }

  @Override
  public int compareTo(CollatedText other) {
    return Arrays.compareUnsigned(key, other.key);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CollatedText that && Arrays.equals(key, that.key);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(key);
  }

  @Override
  public String toString() {
    return text;
  }
}
