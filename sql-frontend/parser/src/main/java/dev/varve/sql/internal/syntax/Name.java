package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.error.Position;
import java.util.ArrayList;
import java.util.List;

/** A one-part name, such as a column's, and where it was written. */
public record Name(String text, Position position) {
  public static List<String> texts(List<Name> names) {
    List<String> texts = new ArrayList<>(names.size());
    for (Name name : names) {
      texts.add(name.text);
    }
    return texts;
  }
}
