package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Constraint;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.MergeClause;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.syntax.statement.TableChange;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Builds the statements whose records differ from what is written, or need a check first. */
final class StatementBuilder {
  private StatementBuilder() {}

  static void requireTypes(List<ColumnDefinition> columns) {
    for (ColumnDefinition column : columns) {
      if (column.type() == null) {
        throw ErrorCode.SYNTAX_ERROR
            .error("Column %s needs a data type.", column.name().text())
            .at(column.name().position());
      }
    }
  }

  static List<TableChange> addition(
      ColumnDefinition column, boolean ifNotExists, List<Constraint> constraints) {
    requireTypes(List.of(column));
    List<TableChange> changes = new ArrayList<>();
    changes.add(new TableChange.AddColumn(column, ifNotExists));
    constraints.forEach(constraint -> changes.add(new TableChange.AddConstraint(constraint)));
    return changes;
  }

  static Statement columnComment(QualifiedName column, boolean ifExists, String text, Position at) {
    List<String> table = column.parts().subList(0, column.parts().size() - 1);
    if (table.isEmpty()) {
      throw ErrorCode.SYNTAX_ERROR
          .error("Name the column with its table, as in t.%s.", column)
          .at(at);
    }
    return new Ddl.AlterTable(
        ifExists,
        new ObjectName.Written(new QualifiedName(table), at),
        List.of(new TableChange.SetComment(new Name(column.last(), at), text)));
  }

  /** The options, with LAG under its present name. */
  static Options withTargetLag(Options options) {
    List<Option> renamed = new ArrayList<>();
    for (Option option : options.list()) {
      renamed.add(
          option.name().equals("LAG")
              ? new Option("TARGET_LAG", option.value(), option.position())
              : option);
    }
    return new Options(renamed);
  }

  static OptionValue optionValue(ObjectName name) {
    if (name instanceof ObjectName.Written written) {
      return new OptionValue.Word(written.name());
    }
    if (name instanceof ObjectName.InVariable variable) {
      return new OptionValue.Variable(variable.variable());
    }
    throw UnsupportedSyntax.error("A parameter as an option's value", name.position());
  }

  static void addReachable(List<MergeClause> clauses, MergeClause clause) {
    for (MergeClause earlier : clauses) {
      if (earlier.matched() == clause.matched() && earlier.condition() == null) {
        throw ErrorCode.INVALID_QUERY
            .error(
                "This clause is unreachable, because the one at %s has no AND and takes every row. Put that one last.",
                earlier.position())
            .at(clause.position());
      }
    }
    clauses.add(clause);
  }

  static Statement setVariables(List<Name> names, List<SqlNode> values) {
    if (names.size() > 1 && values.size() == 1 && QueryBuilder.isQuery(values.get(0))) {
      return new Control.SetVariables(names, values.get(0));
    }
    if (names.size() != values.size()) {
      throw ErrorCode.INVALID_QUERY
          .error("SET needs as many values as variables: %d, not %d.", names.size(), values.size())
          .at(Positions.of(values.get(0)));
    }
    return new Control.SetVariables(names, QueryBuilder.select(values));
  }

  /** A CALL with the arguments of the given call. That of a system function is a query. */
  static Statement call(ObjectName name, FunctionCall call) {
    if (!call.modifiers().equals(FunctionCall.Modifiers.NONE)) {
      throw ErrorCode.SYNTAX_ERROR
          .error("CALL takes no DISTINCT or IGNORE NULLS.")
          .at(name.position());
    }
    if (name instanceof ObjectName.Written written && written.name().last().startsWith("SYSTEM$")) {
      String function = written.name().last();
      SqlNode value =
          new FunctionCall(
              QualifiedName.of(function),
              call.arguments(),
              call.namedArguments(),
              call.modifiers(),
              Positions.toCalcite(name.position()));
      return new Statement.Query(
          StatementLimits.checked(
              QueryBuilder.select(List.of(QueryBuilder.titled(value, function)))));
    }
    return new Scripting.Call(
        name, StatementLimits.checked(call.arguments()), call.namedArguments());
  }

  static Statement use(Control.@Nullable Target target, ObjectName name) {
    if (target != null) {
      return new Control.Use(target, name);
    }
    boolean isSchema =
        name instanceof ObjectName.Written written && written.name().parts().size() == 2;
    return new Control.Use(isSchema ? Control.Target.SCHEMA : Control.Target.DATABASE, name);
  }

  /** In {@code DEFAULT 'x' COLLATE 'en'}, the expression has read the column's COLLATE. */
  static @Nullable TypeName withCollationOf(Fragment value, @Nullable TypeName type) {
    return type != null
            && value.node() instanceof FunctionCall call
            && call.name().equals("COLLATE")
            && !value.text().endsWith(")")
            && call.arguments().get(1) instanceof SqlLiteral literal
        ? type.collated(literal.getValueAs(String.class))
        : type;
  }
}
