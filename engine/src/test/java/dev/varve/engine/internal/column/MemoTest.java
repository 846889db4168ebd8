package dev.varve.engine.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MemoTest {
  private final Memo memo = new Memo();
  private final AtomicInteger made = new AtomicInteger();

  @Test
  void aValueIsMadeAgainOnlyForAnotherStateOrRecipe() {
    List<String> state = new ArrayList<>();
    List<String> equalState = new ArrayList<>();

    assertThat(get(state, List.of(1))).isEqualTo(1);
    assertThat(get(state, List.of(1))).isEqualTo(1);
    assertThat(get(state, List.of(2))).isEqualTo(2);
    assertThat(get(equalState, List.of(2))).isEqualTo(3);
  }

  private int get(Object state, Object recipe) {
    return memo.get(state, recipe, Integer.class, made::incrementAndGet);
  }
}
