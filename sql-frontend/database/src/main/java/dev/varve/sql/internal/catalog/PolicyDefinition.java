package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static java.util.stream.Collectors.joining;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/**
 * A masking or row access policy. Its body is planned into each read of what it is attached to.
 *
 * @param exempts whether other policies may take a column that this one masks
 */
public record PolicyDefinition(
    ObjectKind kind, List<Field> parameters, SqlType result, Fragment body, boolean exempts)
    implements Definition {
  public PolicyDefinition withBody(Fragment value) {
    return new PolicyDefinition(kind, parameters, result, value, exempts);
  }

  /** The parameters in parentheses. */
  public String signature() {
    return parameters.stream()
        .map(one -> QualifiedName.quoteIfNeeded(one.name()) + " " + one.type())
        .collect(joining(", ", "(", ")"));
  }

  @Override
  public void checkDroppable(long id, Catalog catalog) {
    for (SchemaObject<?> object : catalog.objects()) {
      if (object.definition().policies().stream().anyMatch(use -> use.policy() == id)) {
        throw INVALID_STATE.error(
            "The policy is attached to %s, so it cannot be dropped or replaced. Take it off first, or change it with SET BODY.",
            object);
      }
    }
  }
}
