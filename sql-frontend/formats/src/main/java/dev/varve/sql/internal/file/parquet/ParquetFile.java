package dev.varve.sql.internal.file.parquet;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.variant.Variant;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A Parquet file in memory: its columns, and its rows as Java values. */
public final class ParquetFile {
  /** The most values that a file may hold. A few bytes can claim any number of them. */
  static final long MAX_VALUES = 500_000_000;

  static final String MAGIC = "PAR1";

  private final String name;
  private final byte[] bytes;
  private final FileMetaData footer;
  private final ParquetNode root;

  private ParquetFile(String name, byte[] bytes, ParquetReading reading) throws IOException {
    this.name = name;
    this.bytes = bytes;
    int end = bytes.length - 8;
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
    if (length < 0 || length > end) {
      throw new IOException("its footer is longer than the file");
    }
    this.footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, end - length, length));
    this.root = ParquetNode.of(footer.getSchema(), reading);
  }

  /** Whether a file that starts with these bytes is meant as Parquet. */
  public static boolean isParquet(byte[] start) {
    return hasMagic(start, 0);
  }

  /** Reads the footer of a file that messages call by the given name. */
  public static ParquetFile open(String name, byte[] bytes, ParquetReading reading) {
    if (!isParquet(bytes)) {
      throw BAD_FILE.error("%s is not a Parquet file, or it is an encrypted one.", name);
    }
    if (bytes.length < 12 || !hasMagic(bytes, bytes.length - 4)) {
      throw BAD_FILE.error("%s is cut short: it lacks the footer of a Parquet file.", name);
    }
    ParquetFile file = decoding(name, "its footer", () -> new ParquetFile(name, bytes, reading));
    decoding(name, "its footer", file::checkCounts);
    return file;
  }

  private static boolean hasMagic(byte[] bytes, int at) {
    return bytes.length >= at + 4 && new String(bytes, at, 4, ISO_8859_1).equals(MAGIC);
  }

  private ParquetFile checkCounts() throws IOException {
    long rows = 0;
    long values = 0;
    for (RowGroup group : footer.getRow_groups()) {
      rows = Math.addExact(rows, group.getNum_rows());
      for (var chunk : group.getColumns()) {
        values += Math.max(group.getNum_rows(), chunk.getMeta_data().getNum_values());
        if (values > MAX_VALUES) {
          throw LIMIT_EXCEEDED.error("A Parquet file may hold %,d values.", MAX_VALUES);
        }
      }
    }
    if (rows != footer.getNum_rows()) {
      throw new IOException("its counts of rows disagree");
    }
    return this;
  }

  /** The top-level columns. A struct or a map is an OBJECT, and a list is an ARRAY. */
  public List<Field> fields() {
    return root.children().stream().map(one -> new Field(one.name(), one.type())).toList();
  }

  /** Whether the column at an index is declared to hold no null. */
  public boolean isRequired(int column) {
    return root.children().get(column).isRequired();
  }

  /** One of the {@link #rows} as an object. */
  public Variant asObject(List<@Nullable Object> row) {
    return root.struct(row);
  }

  /** The rows in order, each with a Java value or null for each of the {@link #fields}. */
  public Iterator<List<@Nullable Object>> rows() {
    return Iterators.concat(Iterators.transform(footer.getRow_groups().iterator(), this::rows));
  }

  private Iterator<List<@Nullable Object>> rows(RowGroup group) {
    if (group.getNum_rows() == 0) {
      return Collections.emptyIterator();
    }
    String place = "row group " + (footer.getRow_groups().indexOf(group) + 1);
    RecordReader<List<@Nullable Object>> reader = decoding(name, place, () -> reader(group));
    return new AbstractIterator<>() {
      private long left = group.getNum_rows();

      @Override
      protected @Nullable List<@Nullable Object> computeNext() {
        return left-- > 0 ? decoding(name, place, reader::read) : endOfData();
      }
    };
  }

  private RecordReader<List<@Nullable Object>> reader(RowGroup group) throws IOException {
    MessageType schema = root.schema();
    List<ColumnDescriptor> leaves = schema.getColumns();
    Map<ColumnDescriptor, PageReader> pages = new HashMap<>();
    for (int i = 0; i < leaves.size(); i++) {
      var chunk = group.getColumns().get(i).getMeta_data();
      boolean flat = leaves.get(i).getMaxRepetitionLevel() == 0;
      if (flat && chunk.getNum_values() != group.getNum_rows()) {
        throw new IOException("a column has another length than its rows");
      }
      pages.put(leaves.get(i), new ParquetPages(bytes, chunk));
    }
    PageReadStore store =
        new PageReadStore() {
          @Override
          public PageReader getPageReader(ColumnDescriptor column) {
            return requireNonNull(pages.get(column));
          }

          @Override
          public long getRowCount() {
            return group.getNum_rows();
          }
        };
    return new ColumnIOFactory(footer.getCreated_by())
        .getColumnIO(schema)
        .getRecordReader(store, root.materializer());
  }

  private interface Step<T> {
    T run() throws IOException;
  }

  /** The libraries trust their input, so damage shows as any exception, or as a huge array. */
  private static <T> T decoding(String name, String place, Step<T> step) {
    try {
      return step.run();
    } catch (SqlError e) {
      throw e.inside(name);
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof SqlError error) {
          throw error.inside(name);
        }
      }
      String or = e instanceof OutOfMemoryError ? ", or too large for the heap" : "";
      throw BAD_FILE.error("%s is damaged%s: %s cannot be read.", name, or, place).causedBy(e);
    }
  }
}
