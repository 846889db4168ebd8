package dev.varve.sql.internal.session.result;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pieces of the statements that GET_DDL writes. */
public final class DdlText {
  private DdlText() {}

  /** A string literal. */
  public static String quote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** Names of columns in parentheses. */
  public static String columns(List<String> names) {
    return names.stream().map(QualifiedName::quoteIfNeeded).collect(joining(", ", "(", ")"));
  }

  /** The word and a space for an object that is not permanent. */
  public static String persistence(Persistence persistence) {
    return persistence == Persistence.PERMANENT ? "" : persistence + " ";
  }

  /** The COMMENT option with a space before it, if there is a comment. */
  public static String comment(@Nullable String comment) {
    return comment == null ? "" : " COMMENT=" + quote(comment);
  }

  /** Each option, other than those named, with the separator before it. */
  public static String options(Options options, String separator, String... leftOut) {
    return options.list().stream()
        .filter(option -> !Arrays.asList(leftOut).contains(option.name()))
        .map(option -> separator + Ascii.toLowerCase(option.name()) + "=" + value(option.value()))
        .collect(joining());
  }

  private static String value(OptionValue value) {
    if (value instanceof OptionValue.Text text) {
      return quote(text.text());
    } else if (value instanceof OptionValue.Word word) {
      String last = word.name().last();
      return List.of("TRUE", "FALSE", "NULL").contains(last) ? last : word.name().toString();
    } else if (value instanceof OptionValue.Numeric numeric) {
      return numeric.number().toPlainString();
    } else if (value instanceof OptionValue.Items list) {
      return list.items().stream().map(DdlText::value).collect(joining(", ", "(", ")"));
    }
    // Variables and parameters were replaced by their values before the option was kept.
    return "(" + options(((OptionValue.Nested) value).options(), " ").strip() + ")";
  }
}
