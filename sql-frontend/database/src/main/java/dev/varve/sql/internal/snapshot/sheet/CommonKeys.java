package dev.varve.sql.internal.snapshot.sheet;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.snapshot.Key;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys of two sets of rows, in types in which they can be matched. */
public record CommonKeys(List<Key> left, List<Key> right) {
  public static CommonKeys of(
      List<Formula> key, Sheet left, Sheet right, StatementContext context) {
    List<TypedColumn> rightParts = key.stream().map(part -> part.over(right, context)).toList();
    List<TypedColumn> leftParts = key.stream().map(part -> part.over(left, context)).toList();
    List<SqlType> types =
        Streams.zip(leftParts.stream(), rightParts.stream(), TypedColumn::comparisonType).toList();
    return new CommonKeys(
        keys(key, leftParts, types, context.settings()),
        keys(key, rightParts, types, context.settings()));
  }

  private static List<Key> keys(
      List<Formula> key, List<TypedColumn> parts, List<SqlType> types, Formats formats) {
    int size = parts.get(0).cells().size();
    Column[] columns = new Column[parts.size()];
    for (int i = 0; i < columns.length; i++) {
      try {
        columns[i] = parts.get(i).comparedAs(types.get(i), formats);
      } catch (SqlError e) {
        throw e.inside(key.get(i).label());
      }
    }
    RowBatch cells = RowBatch.of(size, columns);
    List<IntFunction<@Nullable String>> texts =
        parts.stream().map(part -> part.texts(formats)).toList();
    return IntStream.range(0, size)
        .mapToObj(row -> new Key(cells.row(row), Lists.transform(texts, text -> text.apply(row))))
        .toList();
  }
}
