package dev.varve.testkit.internal.pipeline;

import dev.varve.sql.internal.file.InputFile;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.pipeline.TargetSpec.Validity;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a pipeline from YAML. */
public final class PipelineFile {
  private static final int MOST_BYTES = 1 << 20;
  private static final Pattern DURATION =
      Pattern.compile("(\\d{1,6}) *(second|minute|hour|day|week)s?");
  private static final List<String> ONLY_FOR_TYPE_2 =
      List.of("valid_from", "valid_to", "open_end", "is_current", "track");

  private PipelineFile() {}

  public static PipelineSpec read(Path path) {
    InputFile file = InputFile.of(path);
    if (file.size() > MOST_BYTES) {
      throw new InvalidInput(path + ": A pipeline file may hold at most 1 MiB.");
    }
    return parse(path.toString(), file.text());
  }

  public static PipelineSpec parse(String name, String yaml) {
    YamlSection file =
        YamlSection.parse(name, yaml).allowing("setup", "step", "source", "target", "inputs");
    return new PipelineSpec(
        file.script("setup"),
        file.has("step") ? Step.of(file.script("step")) : null,
        source(file.section("source")),
        target(file.section("target")),
        file.names().contains("inputs") ? inputs(file) : null,
        null,
        file.places());
  }

  private static SourceSpec source(YamlSection source) {
    source.allowing("table", "key", "time", "deleted", "load", "max_lateness", "values");
    return new SourceSpec(
        source.text("table"),
        source.texts("key"),
        source.optionalText("time").orElse(null),
        source.optionalText("deleted").orElse(null),
        source.choice("load", source.optionalText("load").orElse("append"), List.of(Load.values())),
        source.has("max_lateness") ? duration(source, "max_lateness") : null,
        byColumn(source, "values", (values, column) -> List.copyOf(values.texts(column))));
  }

  private static TargetSpec target(YamlSection target) {
    target.allowing(
        "table",
        "type",
        "valid_from",
        "valid_to",
        "open_end",
        "is_current",
        "deleted",
        "track",
        "ignore",
        "columns");
    int type = target.choice("type", target.optionalText("type").orElse("2"), List.of(1, 2));
    for (String field : ONLY_FOR_TYPE_2) {
      if (type == 1 && target.has(field)) {
        throw target.mistake(field, "A type 1 table has no versions, so this does not apply.");
      }
    }
    if (target.has("track") && target.texts("track").isEmpty()) {
      throw target.mistake("track", "Name at least one column, or leave this out to track all.");
    }
    return new TargetSpec(
        target.text("table"),
        type == 1 ? null : validity(target),
        target.optionalText("deleted").orElse(null),
        target.has("track") ? target.texts("track") : List.of(),
        target.has("ignore") ? target.texts("ignore") : List.of(),
        byColumn(target, "columns", YamlSection::text));
  }

  private static Validity validity(YamlSection target) {
    return new Validity(
        target.text("valid_from"),
        target.text("valid_to"),
        target.has("open_end") ? time(target, "open_end") : null,
        target.optionalText("is_current").orElse(null));
  }

  private static Set<Input> inputs(YamlSection file) {
    if (!file.has("inputs")) {
      throw file.mistake("inputs", "Write [] for none, or leave this out for the usual ones.");
    }
    Set<Input> inputs = EnumSet.noneOf(Input.class);
    for (String word : file.texts("inputs")) {
      inputs.add(file.choice("inputs", word, List.of(Input.values())));
    }
    return inputs;
  }

  private static <T> Map<String, T> byColumn(
      YamlSection parent, String field, BiFunction<YamlSection, String, T> reader) {
    Map<String, T> values = new LinkedHashMap<>();
    if (parent.has(field)) {
      YamlSection section = parent.section(field);
      section.names().forEach(column -> values.put(column, reader.apply(section, column)));
    }
    return values;
  }

  private static LocalDateTime time(YamlSection section, String field) {
    String text = section.text(field);
    try {
      return Kind.timeOf(text);
    } catch (IllegalArgumentException e) {
      throw section.mistake(field, String.valueOf(e.getMessage()));
    }
  }

  private static Duration duration(YamlSection section, String field) {
    String text = section.text(field);
    Matcher parts = DURATION.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw section.mistake(
          field,
          "'"
              + text
              + "' is not a number of seconds, minutes, hours, days or weeks, such as 1 day.");
    }
    ChronoUnit unit = ChronoUnit.valueOf(parts.group(2).toUpperCase(Locale.ROOT) + "S");
    return unit.getDuration().multipliedBy(Long.parseLong(parts.group(1)));
  }
}
