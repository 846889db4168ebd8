package dev.varve.sql.internal.scheduler.option;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that an object was given, as ALTER ... SET and UNSET change them. */
public final class KeptOptions {
  private KeptOptions() {}

  public static Options change(Options kept, Options set, Collection<String> unset) {
    Stream<Option> staying =
        kept.list().stream()
            .filter(option -> set.find(option.name()).isEmpty() && !unset.contains(option.name()));
    return new Options(Stream.concat(staying, set.list().stream()).toList());
  }

  /** The names that an UNSET gives, as options without a value, so that they can be checked. */
  public static Options named(List<Name> unset) {
    return new Options(
        unset.stream()
            .map(name -> new Option(name.text(), new OptionValue.Text(""), name.position()))
            .toList());
  }

  public static @Nullable String text(Options options, String name) {
    return options.find(name).map(Option::text).orElse(null);
  }
}
