package dev.varve.testkit.internal.description;

import com.google.common.collect.Iterables;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads a pipeline from SQL scripts, or from a description in YAML. */
public final class PipelineFile {
  private static final int MOST_BYTES = 1 << 20;
  private static final List<String> CONVENTIONS =
      List.of("valid_to", "ends_before", "first_start", "grain", "time");
  private static final List<String> ONLY_FOR_TYPE_2 =
      List.of("valid_from", "open_end", "is_current", "track", "overwrite");

  private PipelineFile() {}

  /** One description, or scripts in the order in which they run. */
  public static PipelineSpec read(List<Path> paths) {
    for (Path path : paths) {
      if (!SqlScript.isSqlFile(path.toString())) {
        if (paths.size() > 1) {
          throw new InvalidInput(path + ": Give one pipeline file, or only .sql files.");
        }
        return parse(path, text(path));
      }
    }
    return PipelineSpec.of(
        scripts(paths), new Places(paths.get(paths.size() - 1).toString(), Map.of()));
  }

  /** A description. The files that it names are found from its own folder. */
  public static PipelineSpec parse(Path path, String yaml) {
    YamlSection file =
        YamlSection.parse(path.toString(), yaml)
            .allowing("setup", "step", "source", "target", "inputs", "doubts");
    return new PipelineSpec(
        script(path, file, "setup"),
        file.has("step") ? Step.of(script(path, file, "step")) : null,
        file.has("source")
            ? file.sections("source").stream().map(PipelineFile::source).toList()
            : List.of(SourceSpec.UNSAID),
        file.has("target") ? target(file.section("target")) : TargetSpec.UNSAID,
        new PipelineSpec.Inputs(
            file.names().contains("inputs") ? inputs(file) : null, Set.of(), Set.of()),
        doubts(file),
        null,
        file.places());
  }

  private static List<Doubt> doubts(YamlSection file) {
    String remedy = " Correct this file, or remove the doubt if it is right as it stands.";
    return file.optionalTexts("doubts").stream()
        .map(sentence -> new Doubt(sentence, file.mistake("doubts", sentence + remedy)))
        .toList();
  }

  private static String text(Path path) {
    InputFile file = InputFile.of(path);
    if (file.size() > MOST_BYTES) {
      throw new InvalidInput(path + ": A pipeline file may hold at most 1 MiB.");
    }
    return file.text();
  }

  private static SqlScript scripts(List<Path> paths) {
    return paths.stream()
        .map(path -> SqlScript.of(path.toString(), text(path)))
        .reduce(SqlScript.EMPTY, SqlScript::then);
  }

  /** The field holds SQL, or the names of .sql files. */
  private static SqlScript script(Path path, YamlSection file, String field) {
    List<String> texts = file.texts(field);
    return texts.stream().allMatch(text -> text.matches("(?i)[^\\n\\x00;]+\\.sql"))
        ? scripts(texts.stream().map(path::resolveSibling).toList())
        : file.script(field);
  }

  private static SourceSpec source(YamlSection source) {
    source.allowing("table", "key", "time", "deleted", "load", "max_lateness", "values");
    Optional<Load> load =
        source
            .optionalText("load")
            .map(word -> source.choice("load", word, List.of(Load.values())));
    if (source.has("key") && source.texts("key").isEmpty()) {
      throw source.mistake("key", "Name at least one column.");
    }
    return new SourceSpec(
        source.optionalText("table").orElse(null),
        source.optionalTexts("key"),
        source.optionalText("time").orElse(null),
        source.optionalText("deleted").orElse(null),
        load.orElse(source.has("key") && source.has("time") ? Load.APPEND : null),
        source.parsed("max_lateness", Durations::parse).orElse(null),
        byColumn(source, "values", (values, column) -> List.copyOf(values.texts(column))));
  }

  private static TargetSpec target(YamlSection target) {
    List<String> fields = new ArrayList<>(List.of("table", "type", "deleted"));
    Collections.addAll(fields, "derived", "ignore", "columns");
    fields.addAll(ONLY_FOR_TYPE_2);
    fields.addAll(CONVENTIONS);
    target.allowing(fields.toArray(String[]::new));
    boolean typeOne =
        target.choice("type", target.optionalText("type").orElse("2"), List.of(1, 2)) == 1;
    for (String field : Iterables.concat(ONLY_FOR_TYPE_2, CONVENTIONS)) {
      if (typeOne && target.has(field)) {
        throw target.mistake(field, "A type 1 table has no versions, so this does not apply.");
      }
    }
    boolean hasPeriods =
        Stream.concat(Stream.of("valid_from", "open_end", "is_current"), CONVENTIONS.stream())
            .anyMatch(target::has);
    if (target.has("track") && target.texts("track").isEmpty()) {
      throw target.mistake("track", "Name at least one column, or leave this out to track all.");
    }
    return new TargetSpec(
        target.optionalText("table").orElse(null),
        typeOne || hasPeriods,
        hasPeriods ? validity(target) : null,
        target.optionalText("deleted").orElse(null),
        target.optionalTexts("track"),
        target.optionalTexts("overwrite"),
        target.optionalTexts("derived"),
        target.optionalTexts("ignore"),
        byColumn(target, "columns", YamlSection::text));
  }

  private static Validity validity(YamlSection target) {
    String to = target.text("valid_to");
    return new Validity(
        target.text("valid_from"),
        to.equalsIgnoreCase("none") ? null : to,
        target.parsed("open_end", Kind::timeOf).orElse(null),
        target.optionalText("is_current").orElse(null),
        target.parsed("ends_before", Durations::parse).orElse(Duration.ZERO),
        target.parsed("first_start", Kind::timeOf).orElse(null),
        chooses(target, "grain", "instant", "day"),
        chooses(target, "time", "event", "load"));
  }

  private static boolean chooses(YamlSection section, String field, String usual, String other) {
    return section
        .choice(field, section.optionalText(field).orElse(usual), List.of(usual, other))
        .equals(other);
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
}
