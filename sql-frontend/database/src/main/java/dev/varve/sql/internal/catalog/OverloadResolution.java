package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the routine that a call means, by the types of its arguments.
 *
 * @param named the arguments given as {@code name => value}
 */
public record OverloadResolution(List<SqlType> positional, Map<String, SqlType> named) {
  /** Of the routines that fit, the first that needs the least conversion. */
  public SchemaObject<StoredRoutine> choose(List<SchemaObject<StoredRoutine>> routines) {
    Optional<SchemaObject<StoredRoutine>> best =
        routines.stream()
            .filter(routine -> mismatch(routine).isEmpty())
            .min(Comparator.comparingInt(routine -> distance(routine.definition())));
    if (best.isPresent()) {
      return best.get();
    }
    if (routines.size() == 1) {
      throw mismatch(routines.get(0)).orElseThrow();
    }
    throw TYPE_MISMATCH.error(
        "No %s takes these arguments. It is defined for %s.",
        routines.get(0),
        String.join(
            " and ", Lists.transform(routines, one -> describe(one.definition().signature()))));
  }

  /** A signature as SQL writes it. */
  public static String describe(List<SqlType.Kind> signature) {
    return "(" + Joiner.on(", ").join(signature) + ")";
  }

  private Optional<SqlError> mismatch(SchemaObject<StoredRoutine> routine) {
    List<Field> parameters = routine.definition().parameters();
    List<String> names = Lists.transform(parameters, Field::name);
    if (positional.size() > names.size()
        || !names.subList(positional.size(), names.size()).containsAll(named.keySet())) {
      return Optional.of(
          INVALID_QUERY.error(
              "The %s takes (%s), each at most once.", routine, String.join(", ", names)));
    }
    for (int i = 0; i < parameters.size(); i++) {
      Field parameter = parameters.get(i);
      SqlType given = given(i, parameter);
      if (given == null && i < routine.definition().required()) {
        return Optional.of(
            INVALID_QUERY.error("The %s needs its argument %s.", routine, parameter.name()));
      }
      if (given != null && !Coercion.isImplicit(given, parameter.type())) {
        return Optional.of(
            TYPE_MISMATCH.error(
                "The %s of %s must be %s, not %s.",
                parameter.name(), routine, parameter.type(), given));
      }
    }
    return Optional.empty();
  }

  private int distance(StoredRoutine routine) {
    int sum = 0;
    for (int i = 0; i < routine.parameters().size(); i++) {
      Field parameter = routine.parameters().get(i);
      SqlType given = given(i, parameter);
      sum += given == null ? 0 : distance(given, parameter.type());
    }
    return sum;
  }

  private static int distance(SqlType from, SqlType to) {
    if (from.kind() == to.kind() || from.kind() == SqlType.Kind.NULL) {
      return 0;
    }
    boolean related =
        (from.isNumeric() && to.isNumeric())
            || (from.isTemporal() && to.isTimestamp())
            || (from.isSemiStructured() && to.isSemiStructured());
    return related ? 1 : 2;
  }

  private @Nullable SqlType given(int index, Field parameter) {
    return index < positional.size() ? positional.get(index) : named.get(parameter.name());
  }
}
