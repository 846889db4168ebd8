package dev.varve.sql.internal.type.number;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.type.text.CompiledTexts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Prints numbers by a numeric format model. */
public final class NumberPrinter {
  private static final CompiledTexts<NumberPrinter> COMPILED =
      new CompiledTexts<>(NumberPrinter::new);

  private final NumberModel model;

  private NumberPrinter(String format) {
    this.model = NumberModel.of(format);
  }

  public static NumberPrinter of(String format) {
    return COMPILED.get(format);
  }

  public String print(double number) {
    if (Double.isFinite(number)) {
      return print(BigDecimal.valueOf(number).stripTrailingZeros());
    }
    return model.minimal().isEmpty() ? arrange(overflow(), false) : NumberText.print(number);
  }

  public String print(BigDecimal given) {
    BigDecimal number = model.percent() ? given.movePointRight(2) : given;
    if (!model.minimal().isEmpty()) {
      return arrange(minimal(number.abs()), number.signum() < 0);
    }
    if (model.isHexadecimal()) {
      return hexadecimal(number.setScale(0, RoundingMode.HALF_UP).toBigInteger());
    }
    int places = model.fraction() == null ? 0 : model.fraction().length();
    int power = 0;
    if (!model.exponent().isEmpty()) {
      number = number.round(new MathContext(places + 1, RoundingMode.HALF_UP));
      power = NumberText.exponent(number);
    }
    BigDecimal rounded = number.movePointLeft(power).setScale(places, RoundingMode.HALF_UP);
    String digits = rounded.abs().toPlainString();
    String whole = places == 0 ? digits : digits.substring(0, digits.length() - places - 1);
    return arrange(
        fixed(whole, digits.substring(digits.length() - places)) + exponent(power),
        rounded.signum() < 0);
  }

  private String minimal(BigDecimal magnitude) {
    int power = NumberText.exponent(magnitude);
    String plain = (model.compact() ? magnitude.stripTrailingZeros() : magnitude).toPlainString();
    String scientific =
        magnitude.movePointLeft(power).stripTrailingZeros().toPlainString()
            + (model.minimal().startsWith("T") ? "E" : "e")
            + power;
    return switch (Ascii.toUpperCase(model.minimal())) {
      case "TM9" -> plain;
      case "TME" -> scientific;
      default -> scientific.length() < plain.length() ? scientific : plain;
    };
  }

  /** Without a place for the sign, a negative number is shown in two's complement. */
  private String hexadecimal(BigInteger number) {
    boolean complement =
        number.signum() < 0
            && model.sign().isEmpty()
            && number.bitLength() < 4 * model.wholeDigits();
    BigInteger shown =
        complement ? number.add(BigInteger.ONE.shiftLeft(4 * model.wholeDigits())) : number.abs();
    String digits =
        model.whole().contains("X") ? Ascii.toUpperCase(shown.toString(16)) : shown.toString(16);
    boolean unshowable = number.signum() < 0 && model.sign().isEmpty() && !complement;
    return arrange(
        unshowable ? overflow() : fixed(digits, ""),
        number.signum() < 0 && !model.sign().isEmpty());
  }

  /** Lays digits into the model's places. A zero that no 0 asks for becomes a space. */
  private String fixed(String wholeDigits, String fractionDigits) {
    boolean hidden = wholeDigits.equals("0") && (model.blankZero() || model.whole().isEmpty());
    String digits = hidden ? "" : wholeDigits;
    if (digits.length() > model.wholeDigits()) {
      return overflow();
    }
    digits = "0".repeat(Math.max(0, model.forcedWholeDigits() - digits.length())) + digits;
    char[] whole = model.whole().toCharArray();
    for (int place = whole.length - 1, left = digits.length(); place >= 0; place--) {
      whole[place] = left == 0 ? ' ' : whole[place] == ',' ? ',' : digits.charAt(--left);
    }
    if (model.fraction() == null) {
      return new String(whole);
    }
    char[] fraction = fractionDigits.toCharArray();
    for (int place = fraction.length - 1;
        place >= 0 && fraction[place] == '0' && model.fraction().charAt(place) == '9';
        place--) {
      fraction[place] = ' ';
    }
    return new String(whole) + "." + new String(fraction);
  }

  private String overflow() {
    return (model.whole() + (model.fraction() == null ? "" : "." + model.fraction()))
        .replaceAll("[^.,]", "#");
  }

  private String exponent(int power) {
    String element = model.exponent();
    if (element.length() <= 2) {
      return element.isEmpty()
          ? ""
          : String.format(Locale.ROOT, "%c%-4d", element.charAt(0), power);
    }
    String digits = String.format(Locale.ROOT, "%+0" + (element.length() - 1) + "d", power);
    return element.charAt(0)
        + (digits.length() < element.length()
            ? digits
            : digits.charAt(0) + "#".repeat(element.length() - 2));
  }

  /** Puts the sign, the symbols and the literals around the digits. */
  private String arrange(String places, boolean negative) {
    boolean roomForSign =
        !model.sign().isEmpty() || (model.minimal().isEmpty() && !model.isHexadecimal());
    String sign = negative ? "-" : model.sign().equals("S") ? "+" : roomForSign ? " " : "";
    String padding = " ".repeat(places.length() - places.stripLeading().length());
    String digits =
        (model.dollar() ? "$" : "") + places.stripLeading() + (model.percent() ? "%" : "");
    String number;
    if (model.signTrails()) {
      number = padding + digits + sign;
    } else {
      number = model.sign().equals("MI") ? sign + padding + digits : padding + sign + digits;
    }
    return model.prefix() + (model.compact() ? number.replace(" ", "") : number) + model.suffix();
  }
}
