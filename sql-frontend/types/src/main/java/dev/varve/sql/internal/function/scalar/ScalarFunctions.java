package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.function.scalar.Parameters.ARRAY;
import static dev.varve.sql.internal.function.scalar.Parameters.OBJECT;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.VARIANT;

import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.ScalarCall;
import dev.varve.sql.internal.function.ScalarFunction;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a scalar function in its family. */
public final class ScalarFunctions {
  /** In the order in which they are asked, and so loaded: the most used first. */
  private enum Family {
    ARITHMETIC,
    CONTEXT,
    DATE_TIME,
    CONVERSION,
    TEXT,
    ENCODING,
    CONDITIONAL,
    NUMERIC,
    PATTERN,
    VARIANT,
    OBJECT,
    ARRAY,
    TASK;

    @Nullable Overloads define(String name) {
      return switch (this) {
        case ARITHMETIC -> Arithmetic.define(name);
        case CONTEXT -> ContextFunctions.define(name);
        case DATE_TIME -> DateTimeFunctions.define(name);
        case CONVERSION -> ConversionFunctions.define(name);
        case TEXT -> TextFunctions.define(name);
        case ENCODING -> EncodingFunctions.define(name);
        case CONDITIONAL -> ConditionalFunctions.define(name);
        case NUMERIC -> NumericFunctions.define(name);
        case PATTERN -> PatternFunctions.define(name);
        case VARIANT -> VariantFunctions.define(name);
        case OBJECT -> ObjectFunctions.define(name);
        case ARRAY -> ArrayFunctions.define(name);
        case TASK -> TaskFunctions.define(name);
      };
    }
  }

  private record Named(String name, Overloads definition) implements ScalarFunction {
    @Override
    public ScalarCall bind(List<Argument> arguments) {
      CallSite site = new CallSite(name, arguments);
      return CollatedCalls.adapt(site, definition.resolve(site)).bind(site);
    }

    @Override
    public boolean takesDatePart(int index) {
      return definition instanceof Overloads.WithDatePart marked && marked.index() == index;
    }
  }

  private ScalarFunctions() {}

  public static Optional<ScalarFunction> find(String name) {
    for (Family family : Family.values()) {
      Overloads definition = family.define(name);
      if (definition != null) {
        return Optional.of(new Named(name, definition));
      }
    }
    return Optional.empty();
  }
}
