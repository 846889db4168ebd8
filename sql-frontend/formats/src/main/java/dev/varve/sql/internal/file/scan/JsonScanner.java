package dev.varve.sql.internal.file.scan;

import static dev.varve.sql.internal.file.raw.RawRowsBuilder.MAX_COLUMNS;
import static dev.varve.sql.internal.file.raw.RawRowsBuilder.MAX_FIELD_LENGTH;
import static dev.varve.sql.internal.file.raw.RawRowsBuilder.MAX_ROW_LENGTH;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.TextFile;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.CellForm;
import dev.varve.sql.internal.file.raw.RawRowsBuilder;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.file.scan.RawTable.SkippedRows;
import dev.varve.sql.internal.file.scan.Scanners.Shape;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The records of a JSON file: objects one after the other, or in one array. Their keys are the
 * columns, in the order in which they first occur.
 *
 * <p>A change feed may wrap each row in an envelope. The row is then the first of the stated
 * objects that a record has, and the envelope's own fields are further columns, named by their
 * paths.
 */
final class JsonScanner {

  private static final int MAX_DEPTH = 200;

  /** The parts of a message about Jackson's own settings, which a user cannot reach. */
  private static final Pattern JACKSON_HINTS =
      Pattern.compile("(?s), from `[^`]*`|(: enable|: maybe a| \\(for | \\(start marker).*");

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(MAX_FIELD_LENGTH)
                  .maxNestingDepth(MAX_DEPTH)
                  .build())
          .build();

  /** A column's name, and whether it belongs to the envelope. */
  private record Key(String path, boolean inEnvelope) {}

  private record Cell(Key key, @Nullable String text, CellForm form) {}

  private final InputFile file;
  private final JsonParser parser;
  private final List<String> recordPaths;
  private final boolean flattens;
  private final Map<Key, Integer> columns = new LinkedHashMap<>();
  private final RawRowsBuilder rows = new RawRowsBuilder();

  /** The cells of each object in the current envelope that may be the row. */
  private final Map<String, List<Cell>> candidates = new HashMap<>();

  private long line;
  private long recordStart;

  private JsonScanner(InputFile file, JsonParser parser, ReadOptions options) {
    this.file = file;
    this.parser = parser;
    this.recordPaths = options.list(ReadOption.RECORD);
    this.flattens = options.flag(ReadOption.FLATTEN).orElse(false);
  }

  static RawTable scan(TextFile text, ReadOptions options, Shape shape) {
    try (JsonParser parser = JSON.createParser(text.reader())) {
      try {
        return new JsonScanner(text.file(), parser, options).scan(shape);
      } catch (JsonProcessingException e) {
        String reason = JACKSON_HINTS.matcher(e.getOriginalMessage()).replaceAll("");
        throw text.file()
            .fault(
                parser.currentLocation().getLineNr(),
                "%s: %s.",
                e instanceof StreamConstraintsException
                    ? "A limit is passed"
                    : "This is not valid JSON",
                reason.strip());
      }
    } catch (IOException e) {
      throw text.unreadable(e);
    }
  }

  private RawTable scan(Shape shape) throws IOException {
    boolean inArray = false;
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      line = parser.currentTokenLocation().getLineNr();
      recordStart = parser.currentTokenLocation().getCharOffset();
      if (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
        inArray = !inArray;
      } else if (shape == Shape.ONE_COLUMN) {
        addRow(List.of(readValue(new Key("record", false))));
      } else if (token == JsonToken.START_OBJECT) {
        addRow(readRecord());
      } else if (token != JsonToken.VALUE_NULL || recordPaths.isEmpty()) {
        // A feed puts a bare null after a deletion, which says nothing new.
        throw file.fault(
            line, "A record must be an object, not %s.", Sample.quoted(parser.getText()));
      }
    }
    List<String> names = columns.keySet().stream().map(this::name).toList();
    Set<Integer> envelope =
        columns.keySet().stream().filter(Key::inEnvelope).map(columns::get).collect(toSet());
    return new RawTable(
        FileType.JSON,
        names,
        List.of(),
        rows.build(),
        1,
        "",
        envelope,
        SkippedRows.NONE,
        List.of());
  }

  /**
   * An envelope's field is named from the object that holds the row, and with $. if that clashes.
   */
  private String name(Key key) {
    if (!key.inEnvelope) {
      return key.path;
    }
    String parent = recordPaths.get(0).substring(0, recordPaths.get(0).lastIndexOf('.') + 1);
    String name = key.path.substring(key.path.startsWith(parent) ? parent.length() : 0);
    return columns.containsKey(new Key(name, false)) ? "$." + name : name;
  }

  private List<Cell> readRecord() throws IOException {
    candidates.clear();
    List<Cell> cells = new ArrayList<>();
    readFields("", !recordPaths.isEmpty(), cells);
    for (String path : recordPaths) {
      if (candidates.containsKey(path)) {
        cells.addAll(0, candidates.get(path));
        break;
      }
    }
    return cells;
  }

  private void readFields(String prefix, boolean inEnvelope, List<Cell> cells) throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String path = prefix.concat(parser.currentName());
      JsonToken token = parser.nextToken();
      boolean opens = inEnvelope || flattens;
      if (token == JsonToken.START_OBJECT && inEnvelope && recordPaths.contains(path)) {
        readFields("", false, candidates.computeIfAbsent(path, unused -> new ArrayList<>()));
      } else if (token == JsonToken.START_OBJECT && opens) {
        readFields(path + ".", inEnvelope, cells);
      } else if (token != JsonToken.VALUE_NULL || !opens) {
        cells.add(readValue(new Key(path, inEnvelope)));
      }
    }
  }

  private void addRow(List<Cell> cells) {
    rows.startRow(line);
    for (Cell cell : cells) {
      int field = columns.computeIfAbsent(cell.key, key -> columns.size());
      if (field == MAX_COLUMNS) {
        throw file.fault(line, "There are more keys than the limit of %,d.", MAX_COLUMNS);
      }
      if (cell.text != null) {
        rows.set(field, cell.text, cell.form);
      }
    }
  }

  private Cell readValue(Key key) throws IOException {
    JsonToken token = parser.currentToken();
    checkLength();
    if (!token.isStructStart()) {
      return new Cell(
          key,
          token == JsonToken.VALUE_NULL ? null : parser.getText(),
          token == JsonToken.VALUE_STRING ? CellForm.STRING : CellForm.LITERAL);
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JSON.createGenerator(text)) {
      for (int depth = 0; ; token = parser.nextToken()) {
        copyToken(parser, copy);
        checkLength();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth == 0) {
          break;
        }
      }
    }
    return new Cell(key, text.toString(), CellForm.NESTED);
  }

  /** A number is copied as text, since a double would round it. */
  private static void copyToken(JsonParser parser, JsonGenerator copy) throws IOException {
    if (parser.currentToken().isNumeric()) {
      copy.writeNumber(parser.getText());
    } else {
      copy.copyCurrentEvent(parser);
    }
  }

  private void checkLength() {
    if (parser.currentTokenLocation().getCharOffset() - recordStart > MAX_ROW_LENGTH) {
      throw file.fault(
          line, "The record is longer than the limit of %,d characters.", MAX_ROW_LENGTH);
    }
  }
}
