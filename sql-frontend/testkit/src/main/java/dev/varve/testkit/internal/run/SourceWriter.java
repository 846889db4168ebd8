package dev.varve.testkit.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import dev.varve.testkit.internal.table.Write;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the values of some fields into writes of their table's columns. */
public final class SourceWriter {
  private static final String AFTER = "after";
  private static final String BEFORE = "before";

  private final TableName table;
  private final List<SourceField> fields;
  private final List<ResultColumn> columns;

  /** The fields must be of one table. */
  public SourceWriter(List<SourceField> fields) {
    this.table = fields.get(0).table();
    this.fields = fields;
    this.columns = fields.stream().map(SourceField::column).distinct().toList();
  }

  /** Whether a path leads into the old image of a Debezium envelope, which mirrors the new one. */
  public static boolean isOldImage(List<String> keys) {
    return keys.size() > 1 && keys.get(keys.size() - 2).equals(BEFORE);
  }

  public static boolean isNewImage(List<String> keys) {
    return keys.size() > 1 && keys.get(keys.size() - 2).equals(AFTER);
  }

  /** The same path in the old image or in the new. */
  public static List<String> inImage(List<String> keys, boolean old) {
    List<String> moved = new ArrayList<>(keys);
    moved.set(keys.size() - 2, old ? BEFORE : AFTER);
    return moved;
  }

  /**
   * The cells of the columns.
   *
   * @param old the row before this change, for an envelope's old image; null for an insertion
   */
  public List<@Nullable Object> cells(
      Map<SourceField, @Nullable Object> row,
      @Nullable Map<SourceField, @Nullable Object> old,
      boolean deletion) {
    List<@Nullable Object> cells = new ArrayList<>(Collections.nCopies(columns.size(), null));
    for (SourceField field : fields) {
      int place = columns.indexOf(field.column());
      List<String> keys = field.keys();
      if (keys.isEmpty()) {
        cells.set(place, field.stored(row.get(field)));
        continue;
      }
      if (cells.get(place) == null) {
        cells.set(place, JsonNodeFactory.instance.objectNode());
      }
      ObjectNode document = (ObjectNode) requireNonNull(cells.get(place));
      boolean enveloped = isNewImage(keys);
      if (!enveloped || !deletion) {
        put(document, keys, field.stored(row.get(field)));
      }
      if (enveloped && (old != null || deletion)) {
        put(document, inImage(keys, true), field.stored(requireNonNullElse(old, row).get(field)));
      }
    }
    cells.replaceAll(
        cell -> cell instanceof ObjectNode document ? withArrays(document).toString() : cell);
    return cells;
  }

  public Write insertion(List<List<@Nullable Object>> rows) {
    return Write.insert(table, columns, rows);
  }

  /** Sets the row whose first so many cells are these. */
  public Write update(int keySize, List<@Nullable Object> row) {
    return Write.update(table, columns, keySize, row);
  }

  Write deletion(int keySize, List<@Nullable Object> row) {
    return Write.delete(table, columns.subList(0, keySize), row.subList(0, keySize));
  }

  public Write emptying() {
    return deletion(0, List.of());
  }

  /** Makes an array of one element of each object that a path steps into as an array. */
  private static JsonNode withArrays(JsonNode node) {
    if (node.has(ColumnPath.ELEMENT)) {
      return JsonNodeFactory.instance.arrayNode().add(withArrays(node.get(ColumnPath.ELEMENT)));
    }
    node.properties().forEach(entry -> entry.setValue(withArrays(entry.getValue())));
    return node;
  }

  private static void put(ObjectNode document, List<String> keys, @Nullable Object value) {
    ObjectNode parent = document;
    for (String key : keys.subList(0, keys.size() - 1)) {
      parent = parent.withObjectProperty(key);
    }
    String last = keys.get(keys.size() - 1);
    if (value instanceof BigDecimal number) {
      parent.put(last, number);
    } else if (value instanceof Boolean truth) {
      parent.put(last, truth);
    } else {
      parent.put(last, (String) value);
    }
  }
}
