package dev.varve.sql.internal.catalog;

import java.util.List;

/**
 * A policy that is attached to a table or a view.
 *
 * @param fields the {@linkplain TableColumn#field fields} of its arguments. A mask replaces the
 *     first
 */
public record PolicyUse(boolean isMask, long policy, List<Integer> fields) {
  public boolean masks(int field) {
    return isMask && fields.get(0) == field;
  }

  static List<PolicyUse> cloned(List<PolicyUse> uses, Cloning cloning) {
    return uses.stream()
        .map(use -> new PolicyUse(use.isMask, cloning.idOf(use.policy), use.fields))
        .toList();
  }
}
