package dev.varve.sql.internal.type.number;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.varve.sql.internal.type.text.CompiledTexts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers by a numeric format model, or by the first of several that bars separate. */
public final class NumberReader {
  private static final CompiledTexts<NumberReader> COMPILED =
      new CompiledTexts<>(NumberReader::new);

  private record Alternative(NumberModel model, Pattern pattern) {}

  private final List<Alternative> alternatives = new ArrayList<>();
  private boolean auto;

  private NumberReader(String format) {
    for (String alternative : Splitter.on('|').split(format)) {
      if (Ascii.equalsIgnoreCase(alternative, "AUTO")) {
        auto = true;
      } else {
        NumberModel model = NumberModel.of(alternative);
        alternatives.add(new Alternative(model, pattern(model)));
      }
    }
  }

  public static NumberReader of(String format) {
    return COMPILED.get(format);
  }

  /** The number, or null if the text does not have this format. */
  public @Nullable BigDecimal parse(String text) {
    for (Alternative alternative : alternatives) {
      Matcher matcher = alternative.pattern().matcher(text.strip());
      BigDecimal number = matcher.matches() ? number(alternative.model(), matcher) : null;
      if (number != null) {
        return number;
      }
    }
    return auto ? NumberText.parse(text) : null;
  }

  private static @Nullable BigDecimal number(NumberModel model, Matcher matcher) {
    String digits = matcher.group("digits").replace(",", "");
    BigDecimal number =
        model.isHexadecimal() && !digits.isEmpty()
            ? new BigDecimal(new BigInteger(digits, 16))
            : NumberText.parse(digits);
    if (number == null) {
      return null;
    }
    BigDecimal signed = matcher.group("sign").equals("-") ? number.negate() : number;
    return model.percent() ? signed.scaleByPowerOfTen(-2) : signed;
  }

  private static Pattern pattern(NumberModel model) {
    String sign = model.sign().equals("S") ? "(?<sign>[-+])" : "(?<sign>[-+]?)";
    String digits =
        (model.dollar() ? "\\$" : "")
            + "(?<digits>"
            + digits(model)
            + ")"
            + (model.percent() ? "%" : "");
    return Pattern.compile(
        Pattern.quote(model.prefix().stripLeading())
            + " *+"
            + (model.signTrails() ? digits + " *+" + sign : sign + " *+" + digits)
            + " *+"
            + Pattern.quote(model.suffix().strip()),
        Pattern.CASE_INSENSITIVE);
  }

  private static String digits(NumberModel model) {
    String exponent = "E[-+]?[0-9]{1,3}";
    if (!model.minimal().isEmpty()) {
      return "[0-9.]++"
          + switch (Ascii.toUpperCase(model.minimal())) {
            case "TM9" -> "";
            case "TME" -> exponent;
            default -> "(?:" + exponent + ")?";
          };
    }
    // Each place may be left out together with all before it, up to the first 0.
    int required =
        Math.max(model.forcedWholeDigits(), model.blankZero() || model.whole().isEmpty() ? 0 : 1);
    int optional = model.wholeDigits() - required;
    String whole = "";
    for (char place : model.whole().toCharArray()) {
      if (place == ',') {
        whole += ",?";
      } else {
        whole += model.isHexadecimal() ? "[0-9A-F]" : "[0-9]";
        whole = optional-- > 0 ? "(?:" + whole + ")?" : whole;
      }
    }
    String fraction = "";
    if (model.fraction() != null) {
      int forced = model.fraction().lastIndexOf('0') + 1;
      fraction =
          "(?:\\.[0-9]{"
              + forced
              + ","
              + model.fraction().length()
              + "})"
              + (forced == 0 ? "?" : "");
    }
    return whole + fraction + (model.exponent().isEmpty() ? "" : exponent);
  }
}
