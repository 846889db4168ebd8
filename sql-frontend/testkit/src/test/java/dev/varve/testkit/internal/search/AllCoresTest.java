package dev.varve.testkit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.testkit.internal.script.InvalidInput;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AllCoresTest {
  private static final List<Integer> NUMBERS = IntStream.range(0, 1000).boxed().toList();

  @Test
  void resultsKeepTheOrderOfTheItems() {
    assertThat(AllCores.map(NUMBERS.stream(), String::valueOf))
        .isEqualTo(NUMBERS.stream().map(String::valueOf).toList());
  }

  @Test
  void theFirstMistakeIsThrownWithItsOwnMessage() {
    assertThatThrownBy(() -> AllCores.map(NUMBERS.stream(), AllCoresTest::belowThree))
        .isInstanceOf(InvalidInput.class)
        .hasMessage("3 is too large.");
  }

  private static int belowThree(int number) {
    if (number >= 3) {
      throw new InvalidInput(number + " is too large.");
    }
    return number;
  }
}
