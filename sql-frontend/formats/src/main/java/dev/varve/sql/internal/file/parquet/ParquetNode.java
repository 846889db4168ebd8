package dev.varve.sql.internal.file.parquet;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Printing;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * A field in the tree of a Parquet schema. A group becomes a variant, by the format's rules for
 * structs, lists and maps.
 *
 * @param leaf null for a group
 */
record ParquetNode(
    SchemaElement element,
    List<ParquetNode> children,
    @Nullable ParquetLeaf leaf,
    ParquetReading reading) {

  private static final int MAX_DEPTH = 100;

  /** The root of a schema, which a file lists depth first. */
  static ParquetNode of(List<SchemaElement> schema, ParquetReading reading) {
    ParquetNode root = next(schema.iterator(), reading, 0);
    if (root.leaf != null) {
      throw BAD_FILE.error("The file has no columns.");
    }
    return root;
  }

  private static ParquetNode next(Iterator<SchemaElement> rest, ParquetReading reading, int depth) {
    if (depth > MAX_DEPTH) {
      throw LIMIT_EXCEEDED.error("A Parquet column may be nested %d deep.", MAX_DEPTH);
    }
    SchemaElement element = rest.next();
    List<ParquetNode> children = new ArrayList<>();
    Set<String> names = new HashSet<>();
    while (children.size() < element.getNum_children()) {
      ParquetNode child = next(rest, reading, depth + 1);
      if (!names.add(child.name())) {
        throw BAD_FILE.error("Two columns are named '%s'.", child.name());
      }
      children.add(child);
    }
    if (element.isSetLogicalType() && element.getLogicalType().isSetVARIANT()) {
      throw NOT_SUPPORTED.error(
          "The column '%s' has Parquet's type VARIANT, which is not supported. Write it as JSON.",
          element.getName());
    }
    return new ParquetNode(
        element, children, children.isEmpty() ? ParquetLeaf.of(element, reading) : null, reading);
  }

  String name() {
    return element.getName();
  }

  boolean isRequired() {
    return element.getRepetition_type() == FieldRepetitionType.REQUIRED;
  }

  SqlType type() {
    if (isRepeated() || isList()) {
      return SqlType.ARRAY;
    }
    return leaf == null ? SqlType.OBJECT : leaf.type();
  }

  private boolean isRepeated() {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  private boolean wrapsRepetition() {
    return children.size() == 1 && children.get(0).isRepeated();
  }

  private boolean isList() {
    return wrapsRepetition()
        && (element.getConverted_type() == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST()));
  }

  private boolean isMap() {
    return wrapsRepetition()
        && children.get(0).children.size() == 2
        && !reading.classicNesting()
        && (element.getConverted_type() == ConvertedType.MAP
            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP()));
  }

  /** Whether a list's repeated group only holds the element. In old files it is the element. */
  private boolean hasThreeLevels() {
    ParquetNode repeated = children.get(0);
    return repeated.children.size() == 1
        && !repeated.children.get(0).isRepeated()
        && !repeated.name().equals("array")
        && !repeated.name().equals(name() + "_tuple");
  }

  /** The physical schema below this root. */
  MessageType schema() {
    return new MessageType(name(), children.stream().map(ParquetNode::physical).toList());
  }

  private Type physical() {
    Type.Repetition repetition = Type.Repetition.valueOf(element.getRepetition_type().name());
    if (leaf == null) {
      return new GroupType(
          repetition, name(), children.stream().map(ParquetNode::physical).toList());
    }
    String stored = element.getType().name();
    return new PrimitiveType(
        repetition,
        PrimitiveTypeName.valueOf(stored.equals("BYTE_ARRAY") ? "BINARY" : stored),
        element.getType_length(),
        name());
  }

  /** Gathers the values of this root's children, a row at a time. */
  RecordMaterializer<List<@Nullable Object>> materializer() {
    Gatherer root = new Gatherer(children, ParquetNode::converter, row -> {});
    return new RecordMaterializer<>() {
      @Override
      public List<@Nullable Object> getCurrentRecord() {
        return root.values;
      }

      @Override
      public GroupConverter getRootConverter() {
        return root;
      }
    };
  }

  /** A converter that hands each occurrence of this field to a sink. */
  private Converter converter(Consumer<@Nullable Object> sink) {
    if (leaf != null) {
      return leaf.converter(sink);
    } else if (isList()) {
      return new Gatherer(
          children,
          hasThreeLevels() ? ParquetNode::unwrapping : ParquetNode::converter,
          values -> sink.accept(values.get(0)));
    } else if (isMap()) {
      return new Gatherer(children, ParquetNode::pairing, values -> sink.accept(map(values)));
    }
    return new Gatherer(children, ParquetNode::converter, values -> sink.accept(struct(values)));
  }

  private Converter unwrapping(Consumer<@Nullable Object> sink) {
    return new Gatherer(children, ParquetNode::converter, values -> sink.accept(values.get(0)));
  }

  private Converter pairing(Consumer<@Nullable Object> sink) {
    return new Gatherer(
        children,
        ParquetNode::converter,
        pair -> sink.accept(Variant.array(Lists.transform(pair, ParquetNode::variant))));
  }

  private static Variant map(List<@Nullable Object> values) {
    Map<String, Variant> members = new HashMap<>();
    for (Variant pair : variant(values.get(0)).elements()) {
      members.put(Printing.print(pair.elements().get(0), Formats.DEFAULT), pair.elements().get(1));
    }
    return Variant.object(members);
  }

  Variant struct(List<@Nullable Object> values) {
    Map<String, Variant> members = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) != null || !reading.classicNesting()) {
        members.put(children.get(i).name(), variant(values.get(i)));
      }
    }
    return Variant.object(members);
  }

  private static Variant variant(@Nullable Object value) {
    return value == null ? Variant.JSON_NULL : Variant.of(value);
  }

  /** Collects one value for each field of a group. That of a repeated field is an array. */
  private static final class Gatherer extends GroupConverter {
    private final List<Converter> converters = new ArrayList<>();
    private final Map<Integer, List<Variant>> repeats = new HashMap<>();
    private final Consumer<List<@Nullable Object>> whenComplete;
    private List<@Nullable Object> values = List.of();

    Gatherer(
        List<ParquetNode> fields,
        BiFunction<ParquetNode, Consumer<@Nullable Object>, Converter> converter,
        Consumer<List<@Nullable Object>> whenComplete) {
      this.whenComplete = whenComplete;
      for (ParquetNode field : fields) {
        int index = converters.size();
        Consumer<@Nullable Object> sink = value -> values.set(index, value);
        if (field.isRepeated()) {
          List<Variant> elements = new ArrayList<>();
          repeats.put(index, elements);
          sink =
              value -> {
                if (value != null || !field.reading.classicNesting()) {
                  elements.add(variant(value));
                }
              };
        }
        converters.add(converter.apply(field, sink));
      }
    }

    @Override
    public Converter getConverter(int index) {
      return converters.get(index);
    }

    @Override
    public void start() {
      values = Arrays.asList(new Object[converters.size()]);
    }

    @Override
    public void end() {
      repeats.forEach(
          (index, elements) -> {
            values.set(index, Variant.array(elements));
            elements.clear();
          });
      whenComplete.accept(values);
    }
  }
}
