package dev.varve.spark.job;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the texts of a column look like, in one file or in several. */
final class Profile implements Serializable {
  private static final long serialVersionUID = 1;

  /** The first text of some spelling. */
  record Sample(String text, int file, long line) implements Serializable {}

  private final Map<Spelling, Long> counts = new EnumMap<>(Spelling.class);
  private final Map<Spelling, Sample> samples = new EnumMap<>(Spelling.class);
  boolean hasNulls;

  int wholeDigits;
  int leastScale = Integer.MAX_VALUE;
  int mostScale;
  boolean allWhole = true;
  private int leastFraction = Integer.MAX_VALUE;
  private int mostScaleEndingInZero;

  boolean hasClocks;
  boolean hasNanos;
  boolean hasLocalTimes;
  final Set<ZoneOffset> offsets = new HashSet<>();

  void add(@Nullable String text, int file, long line) {
    if (text == null) {
      hasNulls = true;
      return;
    }
    Spelling spelling = Spelling.of(text);
    if (counts.merge(spelling, 1L, Long::sum) == 1) {
      samples.put(spelling, new Sample(text, file, line));
    }
    if (spelling == Spelling.NUMBER) {
      addNumber(text);
    } else if (spelling == Spelling.TIME) {
      addTime(requireNonNull(IsoTime.parse(text)));
    }
  }

  private void addNumber(String text) {
    int point = text.indexOf('.');
    int scale = point < 0 ? 0 : text.length() - point - 1;
    int digits = (point < 0 ? text.length() : point) - (text.startsWith("-") ? 1 : 0);
    wholeDigits = Math.max(wholeDigits, digits);
    leastScale = Math.min(leastScale, scale);
    mostScale = Math.max(mostScale, scale);
    if (scale > 0) {
      allWhole &= text.endsWith(".0");
      leastFraction = Math.min(leastFraction, scale);
      mostScaleEndingInZero = Math.max(mostScaleEndingInZero, text.endsWith("0") ? scale : 0);
    }
  }

  private void addTime(IsoTime time) {
    hasClocks |= time.clock() != null;
    hasNanos |= time.isFinerThanMicros();
    if (time.offset() == null) {
      hasLocalTimes = true;
    } else {
      offsets.add(time.offset());
    }
  }

  /** Adds what another has seen. */
  @CanIgnoreReturnValue
  Profile merge(Profile other) {
    other.counts.forEach((spelling, count) -> counts.merge(spelling, count, Long::sum));
    other.samples.forEach(samples::putIfAbsent);
    hasNulls |= other.hasNulls;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    leastScale = Math.min(leastScale, other.leastScale);
    mostScale = Math.max(mostScale, other.mostScale);
    allWhole &= other.allWhole;
    leastFraction = Math.min(leastFraction, other.leastFraction);
    mostScaleEndingInZero = Math.max(mostScaleEndingInZero, other.mostScaleEndingInZero);
    hasClocks |= other.hasClocks;
    hasNanos |= other.hasNanos;
    hasLocalTimes |= other.hasLocalTimes;
    offsets.addAll(other.offsets);
    return this;
  }

  /** The spellings that occur, apart from gaps. */
  Set<Spelling> spellings() {
    Set<Spelling> spellings = EnumSet.noneOf(Spelling.class);
    spellings.addAll(samples.keySet());
    spellings.remove(Spelling.GAP);
    return spellings;
  }

  boolean isAll(Spelling spelling) {
    return spellings().equals(Set.of(spelling));
  }

  /** Whether more than two thirds of the values have this spelling. */
  boolean isMostly(Spelling spelling) {
    long all = spellings().stream().mapToLong(other -> counts.getOrDefault(other, 0L)).sum();
    return 3 * counts.getOrDefault(spelling, 0L) > 2 * all;
  }

  Sample first(Spelling spelling) {
    return requireNonNull(samples.get(spelling));
  }

  /** Whether a final zero tells something, as in 1.9 and 1.10. */
  boolean hasTellingZeros() {
    return mostScaleEndingInZero > leastFraction;
  }
}
