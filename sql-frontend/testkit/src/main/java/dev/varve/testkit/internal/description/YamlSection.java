package dev.varve.testkit.internal.description;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * A YAML mapping whose fields are read as text, so that {@code no} and {@code 007} stay as written.
 * Nothing is constructed from tags and no alias is expanded, so a file costs no more than its size.
 */
final class YamlSection {
  private static final int MOST_DEPTH = 10;

  private final Places places;
  private final String text;
  private final String prefix;
  private final Map<String, Node> fields = new LinkedHashMap<>();

  private YamlSection(Places places, String text, String path, Node node) {
    this.places = places;
    this.text = text;
    this.prefix = path.isEmpty() ? "" : path + ".";
    if (!(node instanceof MappingNode mapping)) {
      throw places.mistake(path, "Expected fields, each on a line as name: value.");
    }
    for (NodeTuple field : mapping.getValue()) {
      if (!(field.getKeyNode() instanceof ScalarNode name)) {
        throw places.mistake(path, "The name of a field must be plain text.");
      }
      places.lines().put(prefix + name.getValue(), line(name.getStartMark()));
      if (fields.put(name.getValue(), field.getValueNode()) != null) {
        throw mistake(name.getValue(), "This field is given twice.");
      }
    }
  }

  /** The whole of a file. */
  static YamlSection parse(String file, String text) {
    LoadSettings settings = LoadSettings.builder().setSchema(new CoreSchema()).build();
    try {
      int depth = 0;
      for (Event event : new Parse(settings).parseString(text)) {
        depth +=
            event instanceof CollectionStartEvent
                ? 1
                : event instanceof CollectionEndEvent ? -1 : 0;
        if (depth > MOST_DEPTH) {
          throw new InvalidInput(
              "%s:%s: Lists and fields may be nested at most %s deep."
                  .formatted(file, line(event.getStartMark()), MOST_DEPTH));
        }
      }
      Node root =
          new Compose(settings)
              .composeString(text)
              .orElseThrow(() -> new InvalidInput(file + ":1: The file is empty."));
      return new YamlSection(new Places(file, new HashMap<>()), text, "", root);
    } catch (MarkedYamlEngineException e) {
      String context = e.getContext() == null ? "" : e.getContext() + ", ";
      throw new InvalidInput(
          "%s:%s: This is not valid YAML: %s%s."
              .formatted(file, line(e.getProblemMark()), context, e.getProblem()),
          e);
    } catch (YamlEngineException e) {
      throw new InvalidInput(file + ": This is not valid YAML: " + e.getMessage(), e);
    }
  }

  /** The lines of all fields that have been read so far. */
  Places places() {
    return new Places(places.file(), Map.copyOf(places.lines()));
  }

  InvalidInput mistake(String field, String message) {
    return places.mistake(prefix + field, message);
  }

  /** Refuses any field but these. */
  YamlSection allowing(String... names) {
    for (String field : fields.keySet()) {
      if (!List.of(names).contains(field)) {
        throw mistake(field, "There is no such field." + choices(field, List.of(names)));
      }
    }
    return this;
  }

  Set<String> names() {
    return fields.keySet();
  }

  boolean has(String field) {
    return node(field).isPresent();
  }

  YamlSection section(String field) {
    return new YamlSection(places, text, prefix + field, required(field));
  }

  /** A list of sections, or a lone section as a list of one. */
  List<YamlSection> sections(String field) {
    if (items(field).isEmpty()) {
      throw mistake(field, "This list needs an entry.");
    }
    return items(field).stream()
        .map(item -> new YamlSection(places, text, prefix + field, item))
        .toList();
  }

  String text(String field) {
    return scalar(field, required(field)).getValue();
  }

  Optional<String> optionalText(String field) {
    return node(field).map(node -> scalar(field, node).getValue());
  }

  /** A list, or a lone value as a list of one. */
  List<String> texts(String field) {
    return items(field).stream().map(item -> scalar(field, item).getValue()).toList();
  }

  List<String> optionalTexts(String field) {
    return has(field) ? texts(field) : List.of();
  }

  /** A value read by a parser that throws IllegalArgumentException. */
  <T> Optional<T> parsed(String field, Function<String, T> parser) {
    Optional<String> value = optionalText(field);
    try {
      return value.map(parser);
    } catch (IllegalArgumentException e) {
      throw mistake(field, String.valueOf(e.getMessage()));
    }
  }

  /** The constant that a word names, by its {@code toString}. */
  <T> T choice(String field, String word, List<T> constants) {
    List<String> words = constants.stream().map(Object::toString).toList();
    int place = words.indexOf(word.toLowerCase(Locale.ROOT));
    if (place < 0) {
      throw mistake(field, "'" + word + "' is not known here." + choices(word, words));
    }
    return constants.get(place);
  }

  SqlScript script(String field) {
    ScalarNode sql = scalar(field, required(field));
    Mark mark = sql.getStartMark().orElseThrow();
    Position start = new Position(mark.getLine() + 1, mark.getColumn() + (sql.isPlain() ? 1 : 2));
    if (sql.getScalarStyle() == ScalarStyle.LITERAL || sql.getScalarStyle() == ScalarStyle.FOLDED) {
      int indent =
          text.lines()
              .skip(start.line())
              .filter(line -> !line.isBlank())
              .findFirst()
              .map(line -> line.length() - line.stripLeading().length())
              .orElse(0);
      start = new Position(start.line() + 1, indent + 1);
    }
    return SqlScript.within(places.file(), start, sql.getValue());
  }

  private List<Node> items(String field) {
    Node node = required(field);
    return node instanceof SequenceNode list ? list.getValue() : List.of(node);
  }

  private Optional<Node> node(String field) {
    return Optional.ofNullable(fields.get(field)).filter(node -> !node.getTag().equals(Tag.NULL));
  }

  private Node required(String field) {
    return node(field).orElseThrow(() -> mistake(field, "This field needs a value."));
  }

  private ScalarNode scalar(String field, Node node) {
    if (!(node instanceof ScalarNode scalar) || node.getTag().equals(Tag.NULL)) {
      throw mistake(field, "Expected a single value, not a list, fields or null.");
    }
    return scalar;
  }

  private static String choices(String word, List<String> known) {
    String nearest = Suggestions.didYouMean(word, known);
    return nearest.isEmpty() ? " Choose from " + String.join(", ", known) + "." : nearest;
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(place -> place.getLine() + 1).orElse(1);
  }
}
