package dev.varve.engine.internal.store;

import static dev.varve.engine.internal.column.Column.NO_ROW;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import java.util.Arrays;

/** One column of 40 hexadecimal digits that stand for row identities, hashed only when read. */
final class RowIds extends RowBatch {
  private static final int DIGITS = 40;

  private final long origin;
  private final RowBatch identities;

  RowIds(long origin, RowBatch identities) {
    super(identities.size(), 1);
    this.origin = origin;
    this.identities = identities;
  }

  @Override
  protected Column load(int index) {
    return load(index, RowNumbers.range(0, size()));
  }

  @Override
  protected Column load(int index, int[] rows) {
    Column[] cells = identities.pick(rows).columns();
    Object[] ids = new Object[rows.length];
    Arrays.setAll(ids, i -> rows[i] == NO_ROW ? null : digest(cells, i));
    return Column.wrap(ids.length, null, ids);
  }

  private String digest(Column[] identity, int row) {
    Hasher hasher = Hashing.sha256().newHasher().putLong(origin);
    for (Column column : identity) {
      Object cell = column.get(row);
      String text = String.valueOf(cell);
      hasher.putInt(cell == null ? -1 : text.length()).putString(text, UTF_8);
    }
    return hasher.hash().toString().substring(0, DIGITS);
  }
}
