package dev.varve.sql.internal.statement.stage;

import com.google.common.collect.Iterators;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedRecord;
import dev.varve.sql.internal.file.staged.StagedRecords;
import dev.varve.sql.internal.file.staged.StagedType;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The columns of staged files, with the narrowest types that hold their values. */
public final class InferredColumns {
  private final StagedFormat format;
  private final boolean ignoresCase;
  private final Runnable checkInterrupted;
  private final Map<String, Found> columns = new LinkedHashMap<>();

  /** What is known of a column so far. */
  static final class Found {
    final String name;
    final int order;
    final Set<String> files = new LinkedHashSet<>();
    SqlType type = SqlType.NULL;
    boolean nullable;

    Found(String name, int order) {
      this.name = name;
      this.order = order;
    }
  }

  InferredColumns(StagedFormat format, boolean ignoresCase, Runnable checkInterrupted) {
    this.format = format;
    this.ignoresCase = ignoresCase;
    this.checkInterrupted = checkInterrupted;
  }

  /** The columns of one file's well-formed records. */
  public static List<Field> of(
      StagedRecords content, StagedFormat format, Runnable checkInterrupted) {
    InferredColumns inferred = new InferredColumns(format, false, checkInterrupted);
    inferred.add(
        content.columns(),
        Iterators.filter(content.records(), one -> one != null && one.fault() == null),
        "",
        "");
    return inferred.all().stream().map(one -> new Field(one.name, one.type)).toList();
  }

  Collection<Found> all() {
    return columns.values();
  }

  /** Takes in a file that messages call by a name, and listings by a path. */
  void add(
      List<StagedRecords.Declared> declared,
      Iterator<StagedRecord> records,
      String name,
      String path) {
    if (format.type() == StagedType.PARQUET) {
      for (StagedRecords.Declared column : declared) {
        SqlType type = column.field().type();
        note(
            column.field().name(),
            type.isSemiStructured() ? SqlType.VARIANT : type,
            column.nullable(),
            path);
      }
      return;
    }
    declared.forEach(column -> note(column.field().name(), SqlType.NULL, true, path));
    while (records.hasNext()) {
      checkInterrupted.run();
      StagedRecord record = records.next();
      StageScan.requireWellFormed(record, name);
      if (record.field(0) instanceof Variant document) {
        document
            .members()
            .forEach((key, value) -> note(key, InferredTypes.ofJson(value), true, path));
        continue;
      }
      for (int i = 0; i < (declared.isEmpty() ? record.fields().size() : declared.size()); i++) {
        String column = declared.isEmpty() ? "c" + (i + 1) : declared.get(i).field().name();
        note(column, InferredTypes.ofText((String) record.field(i)), true, path);
      }
    }
  }

  private void note(String written, SqlType type, boolean nullable, String file) {
    String name = ignoresCase ? written.toUpperCase(Locale.ROOT) : written;
    Found column = columns.computeIfAbsent(name, key -> new Found(key, columns.size()));
    column.type = InferredTypes.common(column.type, type);
    column.nullable |= nullable;
    column.files.add(file);
  }
}
