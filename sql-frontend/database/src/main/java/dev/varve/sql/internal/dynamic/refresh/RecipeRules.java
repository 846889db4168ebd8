package dev.varve.sql.internal.dynamic.refresh;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.TableFunction;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.MergeClause;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** What may stand in a recipe. The rules are checked at creation, which may run nothing. */
public final class RecipeRules {
  /** The table functions whose rows follow from their arguments. A refresh can follow no other. */
  private static final ImmutableSet<String> PURE_TABLE_FUNCTIONS =
      ImmutableSet.of("FLATTEN", "GENERATOR", "SPLIT_TO_TABLE", "STRTOK_SPLIT_TO_TABLE");

  private RecipeRules() {}

  public static void checkQuery(SqlNode query) {
    for (TableReference reference : references(Stream.of(query))) {
      if (reference.changes() != null) {
        throw refuse(reference, "CHANGES needs REFRESH USING (...) in place of AS.");
      } else if (isSelf(reference)) {
        throw refuse(reference, "SELF needs REFRESH USING (...) in place of AS.");
      }
    }
  }

  /** Checks a REFRESH USING statement, and gives the names that stand before its CHANGES. */
  public static List<ObjectName> checkStatement(Schedule.Body body) {
    List<ObjectName> subjects = new ArrayList<>();
    for (TableReference reference : references(parts(body))) {
      if (reference.changes() != null) {
        if (isSelf(reference)) {
          throw refuse(reference, "CHANGES cannot be read from SELF.");
        }
        subjects.add(reference.name());
      }
    }
    return subjects;
  }

  private static List<TableReference> references(Stream<SqlNode> roots) {
    List<TableReference> references = new ArrayList<>();
    for (SqlNode node : roots.flatMap(root -> SyntaxTrees.nodes(root).stream()).toList()) {
      if (node instanceof TableFunction function
          && !PURE_TABLE_FUNCTIONS.contains(function.call().name())) {
        throw refuse(
            node,
            "A dynamic table cannot read " + function.call().name() + ". Load a table from it.");
      }
      if (node instanceof TableReference reference) {
        if (reference.at() != null || reference.end() != null) {
          throw refuse(
              node,
              "A dynamic table takes no AT, BEFORE or END. It reads tables as of each refresh, and"
                  + " CHANGES since the last.");
        }
        references.add(reference);
      }
    }
    return references;
  }

  /** The parts of a statement that can name a table. */
  private static Stream<SqlNode> parts(Schedule.Body body) {
    Statement statement = body.statement();
    if (statement instanceof Dml.Merge merge) {
      return Stream.concat(
          Stream.of(merge.source(), merge.on()),
          merge.clauses().stream().flatMap(RecipeRules::parts));
    } else if (statement instanceof Apply apply) {
      return Stream.of(apply.source());
    } else if (statement instanceof Dml.Insert insert) {
      Dml.Deleting deleting = insert.deleting();
      if (deleting != null) {
        return Stream.concat(
            Stream.of(insert.query(), deleting.condition()), Stream.ofNullable(deleting.using()));
      } else if (!insert.overwrite()) {
        return Stream.of(insert.query());
      }
    }
    throw INVALID_DEFINITION
        .error(
            "REFRESH USING takes one MERGE INTO SELF, INSERT INTO SELF, INSERT OVERWRITE INTO SELF"
                + " with DELETING WHERE, or APPLY ... INTO SELF.")
        .at(body.position());
  }

  private static Stream<SqlNode> parts(MergeClause clause) {
    List<SqlNode> values = List.of();
    if (clause instanceof MergeClause.Update update) {
      values = Lists.transform(update.assignments(), Dml.Assignment::value);
    } else if (clause instanceof MergeClause.Insert insert) {
      values = insert.values();
    }
    return Stream.concat(Stream.ofNullable(clause.condition()), values.stream());
  }

  private static boolean isSelf(TableReference reference) {
    return reference.name() instanceof ObjectName.Written written
        && written.name().equals(QualifiedName.of("SELF"));
  }

  private static SqlError refuse(SqlNode node, String sentence) {
    return INVALID_DEFINITION.error("%s", sentence).at(Positions.of(node));
  }
}
