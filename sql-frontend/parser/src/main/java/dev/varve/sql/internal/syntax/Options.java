package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Suggestions;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A statement's options in written order. The parser takes any name; no name occurs twice. */
public record Options(List<Option> list) {
  public static final Options NONE = new Options(List.of());

  public Options {
    list = List.copyOf(list);
    Set<String> seen = new HashSet<>();
    for (Option option : list) {
      if (!seen.add(option.name())) {
        throw ErrorCode.INVALID_OPTION
            .error("%s is given twice.", option.name())
            .at(option.position());
      }
    }
  }

  /** The option of that upper-case name. */
  public Optional<Option> find(String name) {
    for (Option option : list) {
      if (option.name().equals(name)) {
        return Optional.of(option);
      }
    }
    return Optional.empty();
  }

  public boolean isEmpty() {
    return list.isEmpty();
  }

  /**
   * Refuses the first option that is not known, so that none is silently ignored.
   *
   * @param owner what takes the options, such as {@code "CREATE STREAM"}
   */
  public void allowOnly(Collection<String> known, String owner) {
    for (Option option : list) {
      if (!known.contains(option.name())) {
        throw UnsupportedOptions.codeFor(option.name())
            .error(
                "%s is not a supported option of %s.%s",
                option.name(), owner, Suggestions.didYouMean(option.name(), known))
            .at(option.position());
      }
    }
  }
}
