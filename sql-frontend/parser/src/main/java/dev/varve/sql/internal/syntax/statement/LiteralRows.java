package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a VALUES list of plain literals, all equally wide. An entry is null, a {@code
 * Boolean}, a {@code Long} (a whole number of up to 18 digits), a {@code BigDecimal}, a {@code
 * String}, a {@link Parameter} or a {@link Typed}.
 */
public final class LiteralRows {
  /** {@code ?} or {@code :1}, counted from 0. */
  public record Parameter(int index) {}

  /** {@code DATE 'text'} or {@code literal::type}. The literal is an entry of any other kind. */
  public record Typed(@Nullable Object literal, TypeName type) {}

  private final int width;
  private final List<@Nullable Object> entries;
  private final int[] places;

  /**
   * Takes over the entries, row after row, without copying them.
   *
   * @param places a line and a column for each entry
   */
  public LiteralRows(int width, List<@Nullable Object> entries, int[] places) {
    this.width = width;
    this.entries = entries;
    this.places = places;
  }

  /** The number of rows. */
  public int size() {
    return entries.size() / width;
  }

  public int width() {
    return width;
  }

  public @Nullable Object get(int row, int column) {
    return entries.get(row * width + column);
  }

  public Position position(int row, int column) {
    int at = 2 * (row * width + column);
    return new Position(places[at], places[at + 1]);
  }
}
