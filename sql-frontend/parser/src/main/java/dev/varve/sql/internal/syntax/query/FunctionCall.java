package dev.varve.sql.internal.syntax.query;

import dev.varve.sql.internal.name.QualifiedName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A call of a function by name. The parser does not judge whether the function exists. */
public final class FunctionCall extends DialectNode {
  /** Whether IGNORE NULLS or RESPECT NULLS was written, inside the parentheses or after them. */
  public enum Nulls {
    UNSPECIFIED,
    IGNORE,
    RESPECT
  }

  /**
   * What may be written beside the arguments.
   *
   * @param withinGroup the order keys of WITHIN GROUP, or none
   * @param fromLast whether NTH_VALUE counts FROM LAST
   */
  public record Modifiers(
      boolean distinct, Nulls nulls, List<SqlNode> withinGroup, boolean fromLast) {
    public static final Modifiers NONE = new Modifiers(false, Nulls.UNSPECIFIED, List.of(), false);
  }

  private final QualifiedName name;
  private final List<SqlNode> arguments;
  private final Map<String, SqlNode> namedArguments;
  private final Modifiers modifiers;

  public FunctionCall(
      QualifiedName name,
      List<SqlNode> arguments,
      Map<String, SqlNode> namedArguments,
      Modifiers modifiers,
      SqlParserPos position) {
    super(position);
    this.name = name;
    this.arguments = List.copyOf(arguments);
    this.namedArguments = Collections.unmodifiableMap(new LinkedHashMap<>(namedArguments));
    this.modifiers = modifiers;
  }

  /** A plain call. */
  public static FunctionCall of(String name, SqlParserPos position, SqlNode... arguments) {
    return new FunctionCall(
        QualifiedName.of(name), List.of(arguments), Map.of(), Modifiers.NONE, position);
  }

  /** The function's own name in upper case. */
  public String name() {
    return name.last();
  }

  /** The name with its qualifiers, as in {@code INFORMATION_SCHEMA.TASK_HISTORY}. */
  public QualifiedName qualifiedName() {
    return name;
  }

  /** The arguments given by place. One may be a {@link Star}, as in {@code COUNT(*)}. */
  public List<SqlNode> arguments() {
    return arguments;
  }

  /** The arguments given as {@code NAME => value}, in written order. They follow the others. */
  public Map<String, SqlNode> namedArguments() {
    return namedArguments;
  }

  public Modifiers modifiers() {
    return modifiers;
  }

  @Override
  public List<SqlNode> getOperandList() {
    if (namedArguments.isEmpty() && modifiers.withinGroup().isEmpty()) {
      return arguments;
    }
    List<SqlNode> operands = new ArrayList<>(arguments);
    operands.addAll(namedArguments.values());
    operands.addAll(modifiers.withinGroup());
    return operands;
  }

  @Override
  String label() {
    return String.join(".", name.parts())
        + (namedArguments.isEmpty() ? "" : namedArguments.keySet())
        + (modifiers.distinct() ? " DISTINCT" : "")
        + (modifiers.fromLast() ? " FROM LAST" : "")
        + (modifiers.nulls() == Nulls.UNSPECIFIED ? "" : " " + modifiers.nulls() + " NULLS")
        + (modifiers.withinGroup().isEmpty()
            ? ""
            : " ORDERED BY " + modifiers.withinGroup().size());
  }
}
