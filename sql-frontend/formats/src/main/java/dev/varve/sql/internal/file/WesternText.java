package dev.varve.sql.internal.file;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;

/**
 * Tells Windows-1252 from other legacy encodings by how its text reads.
 *
 * <p>Western text is ASCII with an accent or a sign here and there. Japanese, Chinese, Korean,
 * Cyrillic or Greek text read as Windows-1252 comes in long runs beyond ASCII, or has signs that
 * nobody types. One such place is enough to refuse the file.
 */
final class WesternText {
  static final Charset CHARSET = Charset.forName("windows-1252");

  private static final String NEVER_TYPED = "\uFFFDƒ†‡ˆ‰‹›˜¤¦¨¬¯¸¶‚";
  private static final String BESIDE_WORDS = "\u00A0‘’“”„«»–—…•®™©°€£¿¡´";
  private static final String INSIDE_WORDS = "\u00A0\u00AD‘’“”–—…•®™©°´·ºª×";

  /** The signs whose bytes begin the common characters of Shift_JIS. */
  private static final String SHIFT_JIS_LEADS = "„…ŠŒŽ‘’“”•–—™š›œžŸ";

  private final StringBuilder run = new StringBuilder();
  private char beforeRun = '\n';
  private boolean onlyShiftJisLeads = true;

  private WesternText() {}

  /**
   * Whether the file reads like Western text. If it is valid Shift_JIS as well, something in it
   * must speak against that.
   */
  static boolean isLikely(InputFile file, boolean validShiftJis) throws IOException {
    WesternText text = new WesternText();
    char[] buffer = new char[1 << 13];
    try (Reader reader = new InputStreamReader(file.bytes(), CHARSET)) {
      for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
        for (int i = 0; i < count; i++) {
          if (!text.accepts(buffer[i])) {
            return false;
          }
        }
      }
    }
    return text.accepts('\n') && !(validShiftJis && text.onlyShiftJisLeads);
  }

  private boolean accepts(char next) {
    if (next >= 0x80) {
      run.append(next);
      return run.length() <= 3 && NEVER_TYPED.indexOf(next) < 0;
    }
    boolean plausible = run.isEmpty() || isPlausibleRun(next);
    run.setLength(0);
    beforeRun = next;
    return plausible;
  }

  private boolean isPlausibleRun(char afterRun) {
    boolean followsLetter = Character.isLetter(beforeRun);
    boolean precedesLetter = Character.isLetter(afterRun);
    char first = run.charAt(0);
    onlyShiftJisLeads &= !followsLetter && SHIFT_JIS_LEADS.indexOf(first) >= 0;
    if (run.length() == 1) {
      return !(followsLetter && precedesLetter)
          || Character.isLetter(first)
          || INSIDE_WORDS.indexOf(first) >= 0;
    }
    long letters = run.chars().filter(Character::isLetter).count();
    boolean strayUtf8 = (first == 'Ã' || first == 'Â') && run.charAt(1) < 'À';
    return !strayUtf8
        && run.chars().allMatch(c -> Character.isLetter(c) || BESIDE_WORDS.indexOf(c) >= 0)
        && letters <= (followsLetter || precedesLetter ? 2 : 0);
  }
}
