package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.name.QualifiedName;
import java.math.BigDecimal;
import java.util.List;

/** The right side of an option. {@link Option} reads it as the type that a command expects. */
public sealed interface OptionValue {
  /** {@code 'text'}. */
  record Text(String text) implements OptionValue {}

  /** A bare or quoted name, TRUE, FALSE and NULL included. */
  record Word(QualifiedName name) implements OptionValue {}

  /** A number, with its sign. */
  record Numeric(BigDecimal number) implements OptionValue {}

  /** {@code $name} or {@code IDENTIFIER($name)}. */
  record Variable(String name) implements OptionValue {}

  /** A bind parameter or a variable of a scripting block, counted from 0. */
  record Parameter(int index) implements OptionValue {}

  /** {@code (value, ...)}, perhaps empty. */
  record Items(List<OptionValue> items) implements OptionValue {}

  /** {@code (name = value ...)}. */
  record Nested(Options options) implements OptionValue {}

  /** {@code ROW ACCESS POLICY name ON (columns)}, which stands among the options of a CREATE. */
  record RowPolicy(ObjectName policy, List<Name> columns) implements OptionValue {
    public static final String OPTION = "ROW ACCESS POLICY";
  }
}
