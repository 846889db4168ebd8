package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static java.util.Objects.requireNonNullElse;

import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.Counter;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.write.ColumnDefaults;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.TypeCast;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Collation;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Reads the declaration of a column. */
final class ColumnDeclarations {
  private ColumnDeclarations() {}

  static SqlType type(ColumnDefinition column) {
    if (column.type() == null) {
      throw INVALID_DEFINITION
          .error("Column %s needs a type.", column.name().text())
          .at(column.name().position());
    }
    return type(column.type(), column.name());
  }

  static SqlType type(TypeName type, Name column) {
    try {
      SqlType named = SqlType.named(type.name(), type.arguments());
      if (type.collation() != null && named.kind() != SqlType.Kind.VARCHAR) {
        throw INVALID_DEFINITION.error(
            "Only text has a collation, and %s is a %s.", column.text(), named);
      }
      return type.collation() == null ? named : named.collated(Collation.of(type.collation()));
    } catch (SqlError e) {
      throw e.at(column.position());
    }
  }

  /** A bare column with the declared NOT NULL, default and comment. */
  static TableColumn declare(
      ColumnDefinition declared, TableColumn bare, StatementContext context) {
    return bare.withNotNull(declared.notNull())
        .withComment(declared.comment())
        .withExpression(declared.expression())
        .withDefault(defaultOf(declared, bare.type(), context));
  }

  private static @Nullable ColumnDefault defaultOf(
      ColumnDefinition column, SqlType type, StatementContext context) {
    ColumnDefinition.Identity identity = column.identity();
    Fragment value = column.defaultValue();
    if (identity == null) {
      return value == null
          ? null
          : defaultOf(value, new Field(column.name().text(), type), context);
    }
    if (value != null || !type.isNumeric() || identity.increment() == 0) {
      throw INVALID_DEFINITION
          .error(
              "AUTOINCREMENT needs a numeric column with no DEFAULT, and an increment other than 0.")
          .at(column.name().position());
    }
    return new ColumnDefault.Identity(
        new Counter(identity.start(), identity.increment()),
        requireNonNullElse(identity.ordered(), context.settings().ordersSequences()));
  }

  static ColumnDefault defaultOf(Fragment value, Field column, StatementContext context) {
    if (value.node() instanceof SqlIdentifier name
        && name.names.size() > 1
        && name.names.get(name.names.size() - 1).equals("NEXTVAL")) {
      QualifiedName written = new QualifiedName(name.names.subList(0, name.names.size() - 1));
      SchemaObject<?> sequence =
          context
              .names()
              .require(ObjectKind.SEQUENCE, new ObjectName.Written(written, Positions.of(name)));
      if (!Coercion.isImplicit(SqlType.INTEGER, column.type())) {
        throw TYPE_MISMATCH
            .error("A sequence cannot fill %s, which is a %s.", column.name(), column.type())
            .at(Positions.of(name));
      }
      return new ColumnDefault.NextValue(sequence.id(), sequence.name() + ".NEXTVAL");
    }
    Names names = context.names();
    SchemaName home =
        context.session().schema() == null
            ? new SchemaName(names.currentDatabase(), SchemaName.PUBLIC)
            : names.currentSchema();
    ColumnDefault.Expression expression = new ColumnDefault.Expression(value, home, false);
    checkSelfContained(value.node());
    ColumnDefaults.check(expression, column, context.scope());
    return expression;
  }

  /** Refuses what would make a default or a check depend on who writes, or on other tables. */
  static void checkSelfContained(SqlNode expression) {
    Optional<SqlNode> outside =
        SyntaxTrees.nodes(expression).stream()
            .filter(
                node ->
                    node instanceof Variable
                        || node instanceof SqlDynamicParam
                        || node.isA(SqlKind.QUERY))
            .findFirst();
    if (outside.isPresent()) {
      throw INVALID_DEFINITION
          .error("A default, a CHECK or a virtual column cannot hold a subquery or a variable.")
          .at(Positions.of(outside.get()));
    }
  }

  /** Refuses user-defined functions, which can change under what is defined by them. */
  static void checkBuiltIn(SqlNode definition, String owner, StatementContext context) {
    for (SqlNode node : SyntaxTrees.nodes(definition)) {
      if (node instanceof FunctionCall call && Functions.scalar(call.name()).isEmpty()) {
        QualifiedName name = context.names().complete(ObjectKind.FUNCTION, call.qualifiedName());
        if (context.names().lookUp(ObjectKind.FUNCTION, name).isPresent()) {
          throw INVALID_DEFINITION
              .error("%s cannot call the user-defined function %s.", owner, name)
              .at(Positions.of(node));
        }
      }
    }
  }

  /** Whether an expression is a literal, perhaps cast or negated. */
  static boolean isLiteral(SqlNode node) {
    if (node instanceof TypeCast cast) {
      return isLiteral(cast.value());
    }
    if (node instanceof FunctionCall call && List.of("NEGATE", "COLLATE").contains(call.name())) {
      return isLiteral(call.arguments().get(0));
    }
    return node instanceof SqlLiteral;
  }
}
