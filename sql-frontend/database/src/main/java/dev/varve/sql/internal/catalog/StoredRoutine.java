package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.RoutineDeclaration;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One procedure or function. The catalog holds those of one name together, as {@link
 * RoutineOverloads}.
 *
 * @param results the columns of its table, or its one value
 */
public record StoredRoutine(
    ObjectKind kind,
    RoutineDeclaration declaration,
    List<Field> parameters,
    List<Field> results,
    Instant created,
    boolean asCaller,
    @Nullable String comment)
    implements Definition {
  public static StoredRoutine of(ObjectKind kind, RoutineDeclaration declared, Instant now) {
    List<Field> parameters =
        declared.arguments().stream().map(one -> field(one.name(), one.type())).toList();
    List<Field> results =
        declared.returns() instanceof RoutineDeclaration.Scalar scalar
            ? List.of(new Field("", SqlType.named(scalar.type().name(), scalar.type().arguments())))
            : ((RoutineDeclaration.Table) declared.returns())
                .columns().stream().map(one -> field(one.name(), one.type())).toList();
    return new StoredRoutine(
        kind, declared, parameters, results, now, declared.asCaller(), declared.comment());
  }

  private static Field field(Name name, TypeName type) {
    try {
      return new Field(name.text(), SqlType.named(type.name(), type.arguments()));
    } catch (SqlError e) {
      throw e.at(name.position());
    }
  }

  public boolean returnsTable() {
    return declaration.returns() instanceof RoutineDeclaration.Table;
  }

  public boolean isInJavaScript() {
    return declaration.body() instanceof RoutineDeclaration.JavaScript;
  }

  /** How many arguments have no default. They come first. */
  public int required() {
    return (int) declaration.arguments().stream().filter(one -> one.fallback() == null).count();
  }

  /** What tells it from the others of its name. */
  public List<SqlType.Kind> signature() {
    return parameters.stream().map(parameter -> parameter.type().kind()).toList();
  }

  /** Whether a call that leaves out defaults could mean either this routine or the other. */
  public boolean isConfusedWith(StoredRoutine other) {
    int given = Math.max(required(), other.required());
    return given <= Math.min(parameters.size(), other.parameters.size())
        && signature().subList(0, given).equals(other.signature().subList(0, given));
  }

  public StoredRoutine withRights(boolean callers) {
    return new StoredRoutine(kind, declaration, parameters, results, created, callers, comment);
  }

  public StoredRoutine withComment(@Nullable String text) {
    return new StoredRoutine(kind, declaration, parameters, results, created, asCaller, text);
  }
}
