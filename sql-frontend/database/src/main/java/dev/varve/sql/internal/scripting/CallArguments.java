package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** Pairs what a CALL gives with what its procedure takes. */
final class CallArguments {
  private CallArguments() {}

  /** A value of the right type for each argument, given by place, by name or by its default. */
  static List<Value> evaluate(
      Scripting.Call call, SchemaObject<Procedure> object, StatementContext context) {
    Procedure procedure = object.definition();
    List<String> names = Lists.transform(procedure.arguments(), Scripting.Argument::name);
    Map<String, SqlNode> given = new HashMap<>(call.named());
    Streams.forEachPair(names.stream(), call.arguments().stream(), given::put);
    Position at = call.name().position();
    if (!names.containsAll(given.keySet())
        || given.size() != call.arguments().size() + call.named().size()) {
      throw INVALID_QUERY
          .error("The %s takes (%s), each at most once.", object, String.join(", ", names))
          .at(at);
    }
    List<Value> values = new ArrayList<>();
    for (Scripting.Argument argument : procedure.arguments()) {
      SqlNode node = given.getOrDefault(argument.name(), argument.fallback());
      if (node == null) {
        throw INVALID_QUERY.error("The %s needs its argument %s.", object, argument.name()).at(at);
      }
      Value value =
          (given.containsKey(argument.name()) ? context : context.in(object.schema()))
              .evaluate(node);
      SqlType type = procedure.types().get(values.size());
      if (!Coercion.isImplicit(value.type(), type)) {
        throw TYPE_MISMATCH
            .error("The %s of %s must be %s, not %s.", argument.name(), object, type, value.type())
            .at(at);
      }
      values.add(value.castTo(type, context.settings()));
    }
    return values;
  }
}
