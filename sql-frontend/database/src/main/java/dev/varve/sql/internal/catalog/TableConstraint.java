package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.Fragment;
import java.util.List;
import java.util.Set;

/** A constraint of a table. Columns are named by their {@linkplain TableColumn#field fields}. */
public sealed interface TableConstraint {
  String name();

  TableConstraint withName(String newName);

  /** The columns that it is declared on. A check has none. */
  List<Integer> fields();

  /** Whether it is declared on exactly these fields, in any order. */
  default boolean isOn(List<Integer> others) {
    return Set.copyOf(fields()).equals(Set.copyOf(others));
  }

  /** PRIMARY KEY or UNIQUE. As in Snowflake, neither is enforced. */
  record Key(String name, List<Integer> fields, boolean primary, boolean rely)
      implements TableConstraint {
    @Override
    public Key withName(String newName) {
      return new Key(newName, fields, primary, rely);
    }
  }

  /** FOREIGN KEY, which is not enforced. It refers to a key of the table with that id. */
  record ForeignKey(String name, List<Integer> fields, long table, List<Integer> referenced)
      implements TableConstraint {
    @Override
    public ForeignKey withName(String newName) {
      return new ForeignKey(newName, fields, table, referenced);
    }
  }

  /** CHECK. A row for which the condition is false is refused. */
  record Check(String name, Fragment condition) implements TableConstraint {
    @Override
    public Check withName(String newName) {
      return new Check(newName, condition);
    }

    @Override
    public List<Integer> fields() {
      return List.of();
    }
  }
}
