package dev.varve.sql.internal.statement.show;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Gives a listing Snowflake's columns in Snowflake's order, since clients read some by position.
 * The layouts are in {@code layouts.txt}, which also says how the missing columns are filled.
 */
final class Layouts {
  private static final Pattern ENTRY = Pattern.compile("([\\w?]+)([=#@!]?)(\\w*)");
  private static final Map<String, List<Entry>> BY_LISTING = read();

  private record Entry(String name, String mark, String text) {}

  private Layouts() {}

  /** A column that the layout lacks goes to the end. */
  static Output arrange(String listing, Output computed) {
    Map<String, Integer> unplaced = new LinkedHashMap<>();
    computed.fields().forEach(field -> unplaced.put(field.name(), unplaced.size()));
    int size = computed.rows().size();
    List<Field> fields = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (Entry entry : BY_LISTING.getOrDefault(listing, List.of())) {
      Integer index = unplaced.remove(entry.name());
      if (index != null) {
        fields.add(computed.fields().get(index));
        columns.add(computed.rows().column(index));
      } else if (!entry.mark().equals("!")) {
        fields.add(new Field(entry.name(), type(entry)));
        columns.add(Column.repeat(entry.mark().equals("=") ? entry.text() : null, size));
      }
    }
    for (int index : unplaced.values()) {
      fields.add(computed.fields().get(index));
      columns.add(computed.rows().column(index));
    }
    return Output.of(List.copyOf(fields), RowBatch.of(size, columns.toArray(Column[]::new)));
  }

  private static SqlType type(Entry entry) {
    return switch (entry.mark()) {
      case "#" -> SqlType.INTEGER;
      case "@" -> SqlType.TIMESTAMP_LTZ;
      default -> SqlType.VARCHAR;
    };
  }

  private static Map<String, List<Entry>> read() {
    String text;
    try {
      text = Resources.toString(Resources.getResource(Layouts.class, "layouts.txt"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, List<Entry>> layouts = new HashMap<>();
    for (String block : Splitter.onPattern("\\R\\R").split(text)) {
      if (!block.startsWith("#")) {
        int colon = block.indexOf(':');
        layouts.put(
            block.substring(0, colon),
            ENTRY
                .matcher(block.substring(colon))
                .results()
                .map(match -> new Entry(match.group(1), match.group(2), match.group(3)))
                .toList());
      }
    }
    return layouts;
  }
}
