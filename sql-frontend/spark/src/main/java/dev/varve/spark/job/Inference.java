package dev.varve.spark.job;

import static dev.varve.spark.job.Spelling.FLAG;
import static dev.varve.spark.job.Spelling.LOCALIZED;
import static dev.varve.spark.job.Spelling.NUMBER;
import static dev.varve.spark.job.Spelling.TIME;
import static dev.varve.spark.job.Spelling.WORD;
import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/**
 * Chooses how to read a column of text, from all its values in all the files. For plain numbers,
 * ISO times and flags it chooses as {@code varve history} does. What that command would have to
 * mend or guess is refused.
 */
final class Inference {
  private static final int LONG_DIGITS = 18;
  private static final String OR_TEXT =
      " To compare the column as it is written, name it with --text.";

  private final String column;
  private final List<Profile> files;
  private final Profile all = new Profile();
  private final Input input;
  private final JobOptions options;
  private final ZoneId zone;

  Inference(String column, List<Profile> files, Input input, JobOptions options) {
    this.column = column;
    this.files = files;
    this.input = input;
    this.options = options;
    this.zone = requireNonNullElse(options.zone, UTC);
    files.forEach(all::merge);
  }

  /** A key is a whole number, or else is compared as it is written. */
  Reading key() {
    if (all.isAll(NUMBER)
        && all.wholeDigits <= LONG_DIGITS
        && files.stream().allMatch(file -> file.allWhole && file.leastScale == file.mostScale)) {
      return Reading.INTEGER;
    }
    refuseMixed();
    return Reading.TEXT;
  }

  /** A value, in which a change starts a version. */
  Reading value() {
    if (all.isAll(NUMBER)) {
      return files.stream().anyMatch(Profile::hasTellingZeros) ? Reading.TEXT : number();
    }
    if (!all.isAll(TIME)) {
      return flagOrText();
    }
    if (!isZoned()) {
      return all.hasNanos ? Reading.LOCAL_TIME_AS_TEXT : local();
    }
    // Files that were exported in different zones agree only about instants.
    long zones =
        files.stream().map(f -> f.offsets).filter(set -> !set.isEmpty()).distinct().count();
    return Reading.offsetTimeAsText(zone, zones > 1);
  }

  /** A tie-break as the result shows it. */
  Reading shownRank() {
    return all.isAll(NUMBER) ? number() : value();
  }

  /** A tie-break as it is ordered. */
  Reading rank() {
    if (all.isAll(TIME) && isZoned()) {
      return all.hasNanos ? Reading.offsetTimeAsText(zone, true) : Reading.instant(zone, null);
    }
    return shownRank();
  }

  /** The time of a change. */
  Reading time() {
    for (Spelling spelling : all.spellings()) {
      if (spelling != TIME && (spelling != NUMBER || options.timeUnit == null)) {
        throw refusal(
            spelling,
            "is not a time like 2026-01-31 or 2026-01-31 09:30:00."
                + (spelling == NUMBER ? " If it counts from 1970, set --time-unit." : ""));
      }
    }
    return isZoned() || all.spellings().contains(NUMBER)
        ? Reading.instant(zone, options.timeUnit)
        : local();
  }

  private Reading number() {
    if (all.mostScale == 0 && all.wholeDigits <= LONG_DIGITS) {
      return Reading.INTEGER;
    }
    return all.wholeDigits + all.mostScale <= Reading.MOST_DIGITS
        ? Reading.number(all.leastScale, all.mostScale)
        : Reading.TEXT;
  }

  private Reading local() {
    return all.hasClocks ? Reading.LOCAL_TIME : Reading.DATE;
  }

  private boolean isZoned() {
    boolean offsets = !all.offsets.isEmpty();
    if (offsets && all.hasLocalTimes && options.zone == null) {
      throw new BadInput(
          "Some times in %s have a UTC offset, and others have none. Name their zone, as in --time-zone UTC.",
          column);
    }
    return offsets || (all.hasClocks && options.zone != null);
  }

  private Reading flagOrText() {
    if (all.isAll(FLAG)) {
      return Reading.FLAG;
    }
    Set<Spelling> spellings = all.spellings();
    if (spellings.contains(LOCALIZED) && Set.of(LOCALIZED, NUMBER, TIME).containsAll(spellings)) {
      throw refusal(
          LOCALIZED, "is not spelled like 1234.5 or 2026-01-31, as the job needs." + OR_TEXT);
    }
    refuseMixed();
    return Reading.TEXT;
  }

  /** As text, a stray word or a file that was saved differently would make false versions. */
  private void refuseMixed() {
    for (Spelling typed : List.of(NUMBER, TIME, FLAG)) {
      boolean throughOneFile = files.stream().anyMatch(file -> file.isAll(typed));
      for (Spelling other : all.spellings()) {
        if (other != typed && (throughOneFile || (other == WORD && all.isMostly(typed)))) {
          throw refusal(
              other,
              "is unlike other values, such as '%s'.%s%s"
                  .formatted(
                      all.first(typed).text(),
                      other == WORD ? " Name it with --null-if if it stands for no value." : "",
                      OR_TEXT));
        }
      }
    }
  }

  private BadInput refusal(Spelling spelling, String problem) {
    Profile.Sample sample = all.first(spelling);
    return new BadInput(
        "%s: '%s' in %s %s",
        input.files().get(sample.file()).place(sample.line()), sample.text(), column, problem);
  }
}
