package dev.varve.sql.internal.function;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an argument before any row is read.
 *
 * @param constant its value if it is a literal
 */
public record Argument(SqlType type, @Nullable Value constant) {
  public static Argument of(SqlType type) {
    return new Argument(type, null);
  }

  public static Argument of(Value constant) {
    return new Argument(constant.type(), constant);
  }

  /** Like {@link Coercion#commonType}, but among numbers a text literal has just its own digits. */
  public static SqlType commonType(List<Argument> arguments) {
    SqlType common = Coercion.commonType(Lists.transform(arguments, Argument::type));
    List<SqlType> types = new ArrayList<>();
    for (Argument argument : arguments) {
      types.add(
          argument.constant == null
              ? argument.type
              : Coercion.beside(common, argument.constant).type());
    }
    return Coercion.commonType(types);
  }
}
