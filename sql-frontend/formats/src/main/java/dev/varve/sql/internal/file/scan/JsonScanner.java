package dev.varve.sql.internal.file.scan;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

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
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.scan.TextRow.Form;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The records of a JSON file: objects one after the other, or in one array. Their keys are the
 * columns, in the order in which they first occur.
 */
final class JsonScanner implements RowScanner {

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

  private final InputFile file;
  private final Charset charset;
  private final Shape shape;

  JsonScanner(InputFile file, Charset charset, ReadOptions options, Shape shape) {
    for (ReadOption option : ReadOption.CSV_ONLY) {
      if (options.has(option)) {
        throw INVALID_OPTION.error(
            "%s is JSON, to which %s does not apply.",
            file.name(), options.spell(option, String.join(",", options.list(option))));
      }
    }
    this.file = file;
    this.charset = charset;
    this.shape = shape;
  }

  @Override
  public List<String> scan(Consumer<TextRow> rows, Consumer<String> warnings) {
    try (JsonParser parser = JSON.createParser(file.reader(charset))) {
      try {
        return scan(parser, rows);
      } catch (JsonProcessingException e) {
        String reason = JACKSON_HINTS.matcher(e.getOriginalMessage()).replaceAll("");
        throw file.fault(
            parser.currentLocation().getLineNr(),
            "%s: %s.",
            e instanceof StreamConstraintsException
                ? "A limit is passed"
                : "This is not valid JSON",
            reason.strip());
      }
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  @Override
  public FileType type() {
    return FileType.JSON;
  }

  @Override
  public long headerLine() {
    return 1;
  }

  @Override
  public String delimiter() {
    return "";
  }

  @Override
  public boolean quotesEverything() {
    return false;
  }

  private List<String> scan(JsonParser parser, Consumer<TextRow> rows) throws IOException {
    Map<String, Integer> columns = new LinkedHashMap<>();
    boolean inArray = false;
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
        inArray = !inArray;
        continue;
      }
      TextRow row = new TextRow(parser.currentTokenLocation().getLineNr(), columns.size());
      long start = parser.currentTokenLocation().getCharOffset();
      if (shape == Shape.ONE_COLUMN) {
        readValue(parser, row, 0, start);
      } else if (token == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          int column = columns.computeIfAbsent(parser.currentName(), name -> columns.size());
          if (column == MAX_COLUMNS) {
            throw file.fault(row.line(), "There are more keys than the limit of %,d.", MAX_COLUMNS);
          }
          parser.nextToken();
          readValue(parser, row, column, start);
        }
      } else {
        throw file.fault(
            row.line(), "A record must be an object, not %s.", Sample.quoted(parser.getText()));
      }
      rows.accept(row);
    }
    return shape == Shape.ONE_COLUMN ? List.of("record") : List.copyOf(columns.keySet());
  }

  private void readValue(JsonParser parser, TextRow row, int column, long rowStart)
      throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      StringWriter text = new StringWriter();
      try (JsonGenerator copy = JSON.createGenerator(text)) {
        for (int depth = 0; ; token = parser.nextToken()) {
          copyToken(parser, copy);
          checkLength(parser, row, rowStart);
          depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
          if (depth == 0) {
            break;
          }
        }
      }
      row.set(column, text.toString(), Form.NESTED);
    } else if (token != JsonToken.VALUE_NULL) {
      row.set(
          column, parser.getText(), token == JsonToken.VALUE_STRING ? Form.STRING : Form.LITERAL);
      checkLength(parser, row, rowStart);
    }
  }

  /** A number is copied as text, since a double would round it. */
  private static void copyToken(JsonParser parser, JsonGenerator copy) throws IOException {
    if (parser.currentToken().isNumeric()) {
      copy.writeNumber(parser.getText());
    } else {
      copy.copyCurrentEvent(parser);
    }
  }

  private void checkLength(JsonParser parser, TextRow row, long rowStart) {
    if (parser.currentTokenLocation().getCharOffset() - rowStart > MAX_ROW_LENGTH) {
      throw file.fault(
          row.line(), "The record is longer than the limit of %,d characters.", MAX_ROW_LENGTH);
    }
  }
}
