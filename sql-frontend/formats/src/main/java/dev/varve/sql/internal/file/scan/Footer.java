package dev.varve.sql.internal.file.scan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.raw.RawRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows near the end of a table that do not fit the rows above them: totals and notes.
 *
 * <p>No one sign proves it, since a company may be called Total and a row may hold only its key. A
 * footer is certain where a row is labelled as one and also cannot be data.
 *
 * @param row the first of them
 * @param label that row's first text
 * @param endsTable whether no data follows
 */
record Footer(int row, String label, boolean certain, boolean endsTable) {
  private static final int MOST_ROWS = 10;
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iU)\\W*((grand|sub|overall)[- ]?)?(totals?|sum|(gesamt|zwischen)?summe|(ins)?gesamt"
              + "|totale|totaal|totalt|total général|somme|suma|summa|razem|итого|всего|[合総总小][計计]|합계)\\b.*");
  private static final Pattern OTHER_LABEL =
      Pattern.compile(
          "(?i)\\W*(count|average|avg|mean|median|rows|records|notes?|source|confidential|copyright|end of|eof"
              + "|(generated|exported|printed|created|prepared|downloaded|last updated)( on| at| by)?)\\b.*");
  private static final Pattern LETTERS = Pattern.compile("\\p{L}{3}|\\p{IsHan}{2}");
  private static final CharMatcher BREAKS = CharMatcher.whitespace().or(CharMatcher.anyOf(":："));
  private static final Pattern REMARK = Pattern.compile("(?s)([#*(※]|--|//).+|.*(:\\s|：).*|.*:");

  private enum Verdict {
    DATA,
    DOUBTFUL,
    CERTAIN
  }

  static Optional<Footer> find(RawRows rows, int width) {
    boolean setOff = false;
    int start = Math.max(1, rows.size() - MOST_ROWS);
    List<Candidate> last = new ArrayList<>();
    for (int row = start; row < rows.size(); row++) {
      setOff |= followsEmptyLine(rows, row);
      // Once a row is suspect, those below it are compared with the rows above it.
      int above =
          last.stream()
              .filter(c -> c.verdict != Verdict.DATA)
              .mapToInt(c -> c.row)
              .min()
              .orElse(row);
      last.add(new Candidate(rows, width, row, above, setOff));
    }
    int tail = last.size();
    while (tail > 0 && last.get(tail - 1).verdict != Verdict.DATA) {
      tail--;
    }
    for (int i = 0; i < last.size(); i++) {
      Candidate first = last.get(i);
      if (i == tail || first.verdict == Verdict.CERTAIN) {
        boolean certain = i == tail && first.verdict == Verdict.CERTAIN;
        return Optional.of(new Footer(first.row, first.label, certain, i == tail));
      }
    }
    return Optional.empty();
  }

  /** Some programs put an empty line after every row, which sets none of them off. */
  private static boolean followsEmptyLine(RawRows rows, int row) {
    return emptyLinesAbove(rows, row) > (row == 1 ? 0 : Math.min(1, emptyLinesAbove(rows, 1)));
  }

  private static long emptyLinesAbove(RawRows rows, int row) {
    long taken = String.join(",", rows.texts(row - 1)).lines().count();
    return rows.line(row) - rows.line(row - 1) - Math.max(1, taken);
  }

  /** One row, judged against the data above it. */
  private static final class Candidate {
    private final RawRows rows;
    private final RawRows data;
    private final RawRows sample;
    private final int row;
    private final int field;
    private final String label;
    private final Verdict verdict;

    Candidate(RawRows rows, int width, int row, int above, boolean setOff) {
      this.rows = rows;
      this.data = rows.slice(0, above);
      this.sample = Titles.sample(data);
      this.row = row;
      this.field =
          IntStream.range(0, width).filter(f -> !rows.text(row, f).isEmpty()).findFirst().orElse(0);
      this.label = rows.text(row, field);
      this.verdict = judge(width, setOff);
    }

    private Verdict judge(int width, boolean setOff) {
      boolean word = CellKind.of(label) == CellKind.WORD;
      boolean worded = word && LETTERS.matcher(label).find() && label.lines().count() == 1;
      boolean misfit = isMisfit();
      boolean sparse = IntStream.range(0, width).anyMatch(this::isOnlyGap);
      boolean alone = sparse && rows.filledCount(row) == 1;
      if (isUnique(TOTAL)) {
        if (misfit || addsUp(width)) {
          return Verdict.CERTAIN;
        }
        if (setOff
            || sparse
            || isFollowedByNumbers(width)
            || IntStream.range(field, width).anyMatch(this::changesKind)) {
          return Verdict.DOUBTFUL;
        }
      }
      boolean prose = worded && BREAKS.matchesAnyOf(label);
      if (misfit && prose && sparse && (alone || setOff)) {
        return Verdict.CERTAIN;
      }
      boolean note = alone && (misfit || (worded && (setOff || readsAsNote())));
      boolean labelled =
          isUnique(OTHER_LABEL)
              && (misfit
                  || sparse
                  || setOff
                  || IntStream.range(field, width).anyMatch(this::changesKind));
      boolean strange =
          labelled || (misfit && word && ((prose && (sparse || setOff)) || addsUp(width)));
      boolean sum =
          sparse && data.size() > (field > 0 ? 1 : 2) && (word || field > 0) && addsUp(width);
      return note || strange || sum ? Verdict.DOUBTFUL : Verdict.DATA;
    }

    /** Whether the label has a form that no cell above it has. */
    private boolean isUnique(Pattern form) {
      return form.matcher(label).matches() && texts(field).noneMatch(form.asMatchPredicate());
    }

    /** Whether the label stands below numbers or dates, and is none. */
    private boolean isMisfit() {
      return changesKind(field)
          && texts(field).noneMatch(text -> CellKind.of(text) == CellKind.WORD);
    }

    /** Whether a cell is of another kind than all above it. */
    private boolean changesKind(int other) {
      CellKind own = CellKind.of(rows.text(row, other)).family();
      Set<CellKind> above =
          texts(other)
              .map(text -> CellKind.of(text).family())
              .filter(kind -> kind != CellKind.GAP)
              .collect(toSet());
      return own != CellKind.GAP && !above.isEmpty() && !above.contains(own);
    }

    /** Whether the row leaves a field empty that the rows above all fill. */
    private boolean isOnlyGap(int other) {
      return rows.text(row, other).isEmpty() && texts(other).count() == sample.size();
    }

    private boolean readsAsNote() {
      return isUnique(REMARK)
          || (spaces(label) > 0 && texts(field).allMatch(text -> 2 * spaces(text) < spaces(label)));
    }

    private boolean isFollowedByNumbers(int width) {
      List<String> rest =
          IntStream.range(field + 1, width)
              .mapToObj(f -> rows.text(row, f))
              .filter(text -> !text.isEmpty())
              .toList();
      return !rest.isEmpty() && rest.stream().allMatch(DecimalMark::isNumber);
    }

    /** Whether a number in the row is the sum of its column. */
    private boolean addsUp(int width) {
      return IntStream.range(field, width)
          .anyMatch(f -> Arrays.stream(DecimalMark.values()).anyMatch(mark -> addsUp(f, mark)));
    }

    private boolean addsUp(int other, DecimalMark mark) {
      BigDecimal total = mark.parse(rows.text(row, other));
      if (total == null || total.signum() == 0) {
        return false;
      }
      BigDecimal sum = BigDecimal.ZERO;
      for (int above = 0; above < data.size(); above++) {
        if (above > sample.size() && sum.abs().compareTo(total.abs().scaleByPowerOfTen(1)) > 0) {
          return false;
        }
        sum = sum.add(requireNonNullElse(mark.parse(data.text(above, other)), BigDecimal.ZERO));
      }
      return sum.compareTo(total) == 0;
    }

    private Stream<String> texts(int other) {
      return IntStream.range(0, sample.size())
          .mapToObj(above -> sample.text(above, other))
          .filter(text -> !text.isEmpty());
    }

    private static int spaces(String text) {
      return CharMatcher.whitespace().countIn(text);
    }
  }
}
