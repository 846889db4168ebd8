package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.List;
import java.util.stream.Stream;

/** The procedures, or the functions, that share a name. */
public record RoutineOverloads(ObjectKind kind, List<StoredRoutine> routines)
    implements Definition {
  /** Each routine of an object that holds overloads, as an object of its own. */
  public static List<SchemaObject<StoredRoutine>> of(SchemaObject<?> object) {
    return ((RoutineOverloads) object.definition()).routines.stream().map(object::with).toList();
  }

  /** With a routine in place of any that has its signature. */
  public RoutineOverloads with(StoredRoutine routine) {
    return new RoutineOverloads(
        kind, Stream.concat(without(routine).routines.stream(), Stream.of(routine)).toList());
  }

  public RoutineOverloads without(StoredRoutine routine) {
    return new RoutineOverloads(
        kind,
        routines.stream().filter(other -> !other.signature().equals(routine.signature())).toList());
  }
}
