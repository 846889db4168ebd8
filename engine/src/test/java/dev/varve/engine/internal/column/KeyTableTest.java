package dev.varve.engine.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
  /** "Aa" and "BB" have one hash, as do null and 0. */
  private static final List<Object> CELLS = Arrays.asList(null, 0L, 1L, "Aa", "BB");

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 2_048, 2_049})
  void keysAreNumberedInOrderOfFirstAppearance(int firstBatch) {
    Random random = new Random(firstBatch);
    KeyTable table = new KeyTable(2);
    Map<List<Object>, Integer> model = new LinkedHashMap<>();
    for (int size : new int[] {firstBatch, 600}) {
      List<List<Object>> keys = new ArrayList<>();
      for (int row = 0; row < size; row++) {
        keys.add(Arrays.asList(CELLS.get(random.nextInt(5)), (long) random.nextInt(200)));
        model.putIfAbsent(keys.get(row), model.size());
      }
      Column[] columns = RowBatch.ofCells(2, keys).columns();
      int[] expected = keys.stream().mapToInt(model::get).toArray();

      assertThat(table.addAll(columns, size)).isEqualTo(expected);
      assertThat(table.findAll(columns, 0, size)).isEqualTo(expected);
    }
    assertThat(table.size()).isEqualTo(model.size());
    model.forEach((key, number) -> assertThat(table.keys().row(number)).isEqualTo(key));
  }
}
