package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.sql.internal.api.lineage.ColumnUse.Conversion;
import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceWriter;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lists the fields of a source as its pipeline reads them: with JSON opened, and text typed. */
final class FieldFinder {
  private static final int TEXT_IN_JSON = 16_777_216;

  private final ColumnUses uses;

  FieldFinder(ColumnUses uses) {
    this.uses = uses;
  }

  List<SourceField> fields(TableName table, List<ResultColumn> columns) {
    List<SourceField> fields = new ArrayList<>();
    for (ResultColumn column : columns) {
      boolean mayHoldJson = column.kind() == Kind.JSON || column.kind() == Kind.TEXT;
      List<ColumnPath> paths = mayHoldJson ? uses.pathsInto(column.name()) : List.of();
      if (paths.isEmpty()) {
        fields.add(typed(table, column, ColumnPath.of(column.name()), List.of()));
      }
      Map<List<String>, SourceField> byKeys = new LinkedHashMap<>();
      for (ColumnPath path : paths) {
        boolean old = SourceWriter.isOldImage(path.keys());
        List<String> keys = old ? SourceWriter.inImage(path.keys(), false) : path.keys();
        byKeys.merge(
            keys, typed(table, column, path, keys), (first, second) -> old ? first : second);
      }
      fields.addAll(byKeys.values());
    }
    return fields;
  }

  private SourceField typed(
      TableName table, ResultColumn column, ColumnPath path, List<String> keys) {
    String name = keys.isEmpty() ? column.name() : column.label() + ":" + String.join(".", keys);
    List<Conversion> conversions = uses.of(path).conversions();
    boolean raw = !keys.isEmpty() || column.kind() == Kind.TEXT;
    Optional<Conversion> number = first(conversions, one -> one.type().isNumeric());
    Optional<Conversion> time =
        first(conversions, one -> isInstant(one.type()) && one.format() != null)
            .or(() -> first(conversions, one -> one.type().isTimestamp()))
            .or(() -> first(conversions, one -> isInstant(one.type())));
    if (time.isPresent() && (raw || column.kind() == Kind.NUMBER)) {
      String format =
          time.get().format() == null && (!raw || number.isPresent()) ? "0" : time.get().format();
      return new SourceField(
          table, column, keys, timeType(name, time.get().type(), format), format);
    }
    Optional<Conversion> other =
        number.or(() -> first(conversions, one -> one.type().kind() == SqlType.Kind.BOOLEAN));
    if (raw && other.isPresent()) {
      return new SourceField(table, column, keys, type(name, other.get().type()), null);
    }
    return keys.isEmpty()
        ? SourceField.of(table, column)
        : new SourceField(
            table,
            column,
            keys,
            new ResultColumn(name, Kind.TEXT, "VARCHAR", TEXT_IN_JSON, 0),
            null);
  }

  private static ResultColumn timeType(String name, SqlType type, @Nullable String format) {
    if (format == null) {
      return type(name, type);
    }
    String upper = format.toUpperCase(Locale.ROOT);
    if (!upper.matches("\\d|.*SS.*")) {
      return new ResultColumn(name, Kind.DATE, "DATE", 0, 0);
    }
    int scale = upper.matches("\\d") ? Integer.parseInt(upper) : upper.contains("FF") ? 3 : 0;
    return new ResultColumn(name, Kind.TIMESTAMP, "TIMESTAMP", 0, scale);
  }

  private static ResultColumn type(String name, SqlType type) {
    Kind kind =
        switch (type.kind()) {
          case NUMBER -> Kind.NUMBER;
          case FLOAT -> Kind.FLOAT;
          case BOOLEAN -> Kind.BOOLEAN;
          case DATE -> Kind.DATE;
          case TIMESTAMP_NTZ -> Kind.TIMESTAMP;
          default -> Kind.ZONED_TIMESTAMP;
        };
    return new ResultColumn(name, kind, type.kind().name(), type.precision(), type.scale());
  }

  private static boolean isInstant(SqlType type) {
    return type.isTimestamp() || type.kind() == SqlType.Kind.DATE;
  }

  private static Optional<Conversion> first(List<Conversion> all, Predicate<Conversion> test) {
    return all.stream().filter(test).findFirst();
  }
}
