package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.PolicyDefinition;
import dev.varve.sql.internal.catalog.PolicyUse;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.logical.Relation.Derivation;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The policies and virtual columns of a table or a view, as the planner takes them. */
final class DerivedValues {
  private DerivedValues() {}

  static List<Derivation> of(SchemaObject<?> object, Catalog catalog) {
    List<Derivation> derivations = new ArrayList<>();
    for (PolicyUse use : object.definition().policies()) {
      List<Integer> fields = Lists.transform(object.definition().columns(), TableColumn::field);
      List<Integer> places = use.fields().stream().map(fields::indexOf).toList();
      // A clone of the past may lack the column that is masked.
      if (!use.isMask() || places.get(0) >= 0) {
        derivations.add(policy(object, use, places, catalog));
      }
    }
    if (object.definition() instanceof TableDefinition table) {
      for (int place = 0; place < table.columns().size(); place++) {
        Fragment expression = table.columns().get(place).expression();
        if (expression != null) {
          derivations.add(virtual(object, table.columns(), place, expression));
        }
      }
    }
    return derivations;
  }

  private static Derivation policy(
      SchemaObject<?> object, PolicyUse use, List<Integer> places, Catalog catalog) {
    SchemaObject<PolicyDefinition> policy =
        catalog.object(use.policy(), PolicyDefinition.class).orElse(null);
    if (policy == null || places.contains(-1)) {
      throw INVALID_STATE.error(
          "%s cannot be read, since a policy on it, or a column of that policy, is gone. Take it off with %s.",
          object.name(), use.isMask() ? "UNSET MASKING POLICY" : "DROP ALL ROW ACCESS POLICIES");
    }
    Map<String, Integer> arguments = new LinkedHashMap<>();
    for (Field parameter : policy.definition().parameters()) {
      arguments.put(parameter.name(), places.get(arguments.size()));
    }
    return new Derivation(
        use.isMask() ? Derivation.Role.MASK : Derivation.Role.ROW_POLICY,
        Kinds.noun(policy.kind()) + " " + policy.name() + " on " + object.name(),
        object.name(),
        policy.schema().qualified(),
        arguments,
        policy.definition().body().node(),
        places.get(0));
  }

  private static Derivation virtual(
      SchemaObject<?> table, List<TableColumn> columns, int place, Fragment expression) {
    Map<String, Integer> arguments = new LinkedHashMap<>();
    columns.forEach(column -> arguments.put(column.name(), arguments.size()));
    return new Derivation(
        Derivation.Role.VIRTUAL_COLUMN,
        "virtual column " + columns.get(place).name() + " of " + table.name(),
        table.name(),
        table.schema().qualified(),
        arguments,
        expression.node(),
        place);
  }
}
