package dev.varve.engine.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SlotSetTest {
  @Property(tries = 60, seed = "1")
  void behavesLikeABitSet(@ForAll long seed) {
    Random random = new Random(seed);
    SlotSet set = SlotSet.EMPTY;
    BitSet model = new BitSet();
    for (int step = 0; step < 12; step++) {
      SlotSet earlier = set;
      BitSet earlierModel = (BitSet) model.clone();
      int choice = random.nextInt(3);
      if (choice == 0) {
        int first = model.length() + (random.nextBoolean() ? 0 : random.nextInt(1 << 19));
        int count = random.nextInt(1 << random.nextInt(15));
        set = set.plusRange(first, count);
        model.set(first, first + count);
      } else if (choice == 1) {
        int oneIn = 1 + random.nextInt(3);
        int[] slots = model.stream().filter(slot -> random.nextInt(oneIn) == 0).toArray();
        set = set.minus(slots);
        flip(model, slots);
      } else {
        int[] slots =
            random.ints(9, 0, 1 << 16).filter(s -> !model.get(s)).distinct().sorted().toArray();
        set = set.plus(slots);
        flip(model, slots);
      }

      assertThat(set.size()).isEqualTo(model.cardinality());
      assertThat(set.toArray()).isEqualTo(model.stream().toArray());
      assertThat(set.notIn(earlier)).isEqualTo(without(model, earlierModel));
      assertThat(earlier.notIn(set)).isEqualTo(without(earlierModel, model));
      int first = Math.max(0, model.nextSetBit(0));
      assertThat(set.startOfRange()).isEqualTo(model.length() - first == set.size() ? first : -1);
    }
  }

  @Example
  void holdsTheHighestSlots() {
    int last = Integer.MAX_VALUE - 1;
    assertThat(SlotSet.EMPTY.plusRange(last - 1, 2).minus(new int[] {last - 1}).toArray())
        .containsExactly(last);
  }

  @Example
  void refusesToDropASlotTwice() {
    assertThatThrownBy(() -> SlotSet.EMPTY.plusRange(0, 5).minus(new int[] {3, 3}))
        .hasMessage("Slot 3 is stale or named twice");
  }

  private static void flip(BitSet set, int[] slots) {
    for (int slot : slots) {
      set.flip(slot);
    }
  }

  private static int[] without(BitSet set, BitSet other) {
    return set.stream().filter(slot -> !other.get(slot)).toArray();
  }
}
