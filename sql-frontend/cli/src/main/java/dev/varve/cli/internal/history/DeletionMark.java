package dev.varve.cli.internal.history;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.files.FileOptions;
import dev.varve.cli.internal.timeline.Instants;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Tells which rows are deletions, by the column and the values that {@code --deleted} names. */
final class DeletionMark {
  private static final Set<String> DELETE =
      Set.of("d", "del", "delete", "deleted", "remove", "removed");
  private static final Set<String> KEEP =
      Set.of("", "i", "u", "c", "r", "insert", "update", "upsert", "create", "modify", "read");

  private final String column;

  /** If there are none, the column must speak for itself. */
  private final List<String> values;

  private boolean matched;

  /** The refusal for a value that looks like a deletion, which stands if no named one turns up. */
  private @Nullable BadInput suspicion;

  DeletionMark(String argument) {
    List<String> parts = Splitter.on('=').limit(2).splitToList(argument);
    this.column = parts.get(0);
    this.values =
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToList(parts.size() == 1 ? "" : parts.get(1));
  }

  String column() {
    return column;
  }

  /** The rows that are deletions. */
  BitSet find(Column cells, SqlType type, IntFunction<String> place) {
    BitSet deletions = new BitSet();
    Map<@Nullable Object, Boolean> known = new HashMap<>();
    for (int row = 0; row < cells.size(); row++) {
      Object cell = cells.get(row);
      if (!known.containsKey(cell)) {
        known.put(
            cell,
            values.isEmpty()
                ? speaksOfDeletion(type, cell, place.apply(row))
                : isNamed(text(type, cell), place.apply(row)));
      }
      deletions.set(row, requireNonNull(known.get(cell)));
    }
    return deletions;
  }

  /** Fails if no row had a named value, though one had another word for a deletion. */
  void requireMatch(Consumer<String> warnings) {
    if (!values.isEmpty() && !matched) {
      if (suspicion != null) {
        throw suspicion;
      }
      warnings.accept(
          "--deleted matches no row: " + column + " is never " + String.join(" or ", values));
    }
  }

  private boolean isNamed(String text, String place) {
    Boolean truth = CellKind.truth(text);
    boolean spelledOut = text.equals("true") || text.equals("false");
    if (values.stream()
        .anyMatch(
            value ->
                value.equalsIgnoreCase(text)
                    || (spelledOut && Objects.equals(truth, CellKind.truth(value))))) {
      matched = true;
      return true;
    }
    boolean synonym = values.stream().anyMatch(value -> isDeleteWord(value) && isDeleteWord(text));
    boolean alike =
        values.stream().anyMatch(value -> isTrue(value) && isTrue(text))
            || (!text.equals("1") && isTrue(text));
    if (synonym || (suspicion == null && (alike || isDeleteWord(text)))) {
      suspicion =
          new BadInput(
              "%s: The column %s holds %s, which --deleted does not name. If that marks a deletion, set --deleted %s.",
              place,
              column,
              Sample.quoted(text),
              FileOptions.quoted(column + "=" + String.join(",", values) + "," + text));
      if (synonym) {
        throw suspicion;
      }
    }
    return false;
  }

  private boolean speaksOfDeletion(SqlType type, @Nullable Object cell, String place) {
    String text = text(type, cell);
    if (cell != null && type.isTemporal()) {
      LocalDateTime time = Instants.of(type, cell);
      if (Instants.isFarOff(time) || time.getYear() <= LocalDate.EPOCH.getYear()) {
        throw new BadInput(
            "%s: %s in %s looks like a stand-in for no deletion. Name it with --null-if, as the file spells it.",
            place, text, column);
      }
      return true;
    }
    if (isTrue(text) || isDeleteWord(text)) {
      return true;
    }
    if (CellKind.truth(text) != null || KEEP.contains(text.toLowerCase(Locale.ROOT))) {
      return false;
    }
    throw new BadInput(
        "%s: Does %s mark a deletion? Name the values that do, as in --deleted %s.",
        place, Sample.quoted(text), FileOptions.quoted(column + "=" + text));
  }

  private static String text(SqlType type, @Nullable Object cell) {
    Object value = type.value(cell);
    return value instanceof BigDecimal number
        ? number.stripTrailingZeros().toPlainString()
        : Objects.toString(value, "").strip();
  }

  private static boolean isTrue(String text) {
    return Objects.equals(CellKind.truth(text), true);
  }

  private static boolean isDeleteWord(String text) {
    return DELETE.contains(text.toLowerCase(Locale.ROOT));
  }
}
