package dev.varve.sql.internal.parser;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.SYNTAX_ERROR;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.RoutineDeclaration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the clauses of CREATE PROCEDURE or CREATE FUNCTION as the grammar meets them. */
final class RoutineBuilder {
  boolean notNull;
  boolean strict;
  boolean immutable;
  boolean asCaller;
  @Nullable String comment;

  private final ObjectKind kind;
  private final List<RoutineDeclaration.Argument> arguments = new ArrayList<>();
  private final ScriptScope scope = new ScriptScope();
  private List<RoutineDeclaration.Column> columns = List.of();

  /** Null if it returns a table. */
  private @Nullable TypeName result;

  private boolean inJavaScript;

  RoutineBuilder(ObjectKind kind) {
    this.kind = kind;
  }

  void argument(Name name, TypeName type, @Nullable Fragment fallback) {
    if (fallback == null && arguments.stream().anyMatch(earlier -> earlier.fallback() != null)) {
      throw INVALID_DEFINITION
          .error("%s has no DEFAULT, so it must come before the arguments that do.", name.text())
          .at(name.position());
    }
    scope.declare(name);
    arguments.add(new RoutineDeclaration.Argument(name, type, fallback));
  }

  void returns(TypeName type) {
    result = type;
  }

  void returnsTable(List<RoutineDeclaration.Column> declared, Position at) {
    if (declared.isEmpty() && kind == ObjectKind.FUNCTION) {
      throw INVALID_DEFINITION.error("A table function must declare its columns.").at(at);
    }
    columns = List.copyOf(declared);
  }

  void language(Name language) {
    inJavaScript = language.text().equals("JAVASCRIPT");
    if (!inJavaScript && !language.text().equals("SQL")) {
      throw UnsupportedSyntax.error("LANGUAGE " + language.text(), language.position());
    }
  }

  boolean isFunctionArgument(List<String> name) {
    return kind == ObjectKind.FUNCTION
        && arguments.stream().anyMatch(one -> List.of(one.name().text()).equals(name));
  }

  boolean isInJavaScript() {
    return inJavaScript;
  }

  /** What the body's block sees; null unless this is a procedure in SQL. */
  @Nullable ScriptScope scope() {
    return kind == ObjectKind.PROCEDURE && !inJavaScript ? scope : null;
  }

  void checkTakesBlock(Position at) {
    if (scope() == null) {
      throw SYNTAX_ERROR.error("This body must be a string. Put it between $$ and $$.").at(at);
    }
  }

  RoutineDeclaration build(RoutineDeclaration.Body body, String text) {
    RoutineDeclaration.Returns returns =
        result == null
            ? new RoutineDeclaration.Table(columns)
            : new RoutineDeclaration.Scalar(result, notNull);
    return new RoutineDeclaration(
        List.copyOf(arguments), returns, strict, immutable, asCaller, comment, body, text);
  }
}
