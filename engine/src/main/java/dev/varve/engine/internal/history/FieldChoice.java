package dev.varve.engine.internal.history;

import java.util.Arrays;
import java.util.Set;

/**
 * Some of a table's fields: those listed or, with {@code allExcept}, all the others. Only the
 * second form includes fields that are added later.
 */
public record FieldChoice(Set<Integer> fields, boolean allExcept) {
  public static final FieldChoice ALL = new FieldChoice(Set.of(), true);
  public static final FieldChoice NONE = new FieldChoice(Set.of(), false);

  public FieldChoice {
    fields = Set.copyOf(fields);
  }

  int[] among(int[] candidates) {
    return Arrays.stream(candidates).filter(field -> fields.contains(field) != allExcept).toArray();
  }
}
