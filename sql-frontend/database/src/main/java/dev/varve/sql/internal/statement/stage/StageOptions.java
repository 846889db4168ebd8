package dev.varve.sql.internal.statement.stage;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Prepares the options of statements about stages. */
public final class StageOptions {
  private static final ImmutableSet<String> SECRET = ImmutableSet.of("CREDENTIALS", "ENCRYPTION");

  private StageOptions() {}

  /** The options with the values of their variables and parameters, and without credentials. */
  public static Options bind(Options written, StatementContext context) {
    return new Options(
        written.list().stream()
            .filter(option -> !SECRET.contains(option.name()))
            .map(
                one ->
                    new Option(
                        one.name(), at(one, () -> bind(one, one.value(), context)), one.position()))
            .toList());
  }

  private static OptionValue bind(Option option, OptionValue value, StatementContext context) {
    Value given;
    if (value instanceof OptionValue.Nested nested) {
      return new OptionValue.Nested(bind(nested.options(), context));
    } else if (value instanceof OptionValue.Items list) {
      return new OptionValue.Items(
          list.items().stream().map(item -> bind(option, item, context)).toList());
    } else if (value instanceof OptionValue.Variable variable) {
      given = context.environment().variable(variable.name());
    } else if (value instanceof OptionValue.Parameter parameter) {
      given = context.environment().parameter(parameter.index());
    } else {
      return value;
    }
    if (!(given.castTo(SqlType.VARCHAR, context.settings()).cell() instanceof String text)) {
      throw option.mustBe("given a value, not NULL");
    }
    return new OptionValue.Text(text);
  }

  /** Whether an option is given and TRUE. */
  public static boolean isSet(Options options, String name) {
    return options.find(name).map(Option::bool).orElse(false);
  }

  /** The name that an option gives, bare or in a string. */
  static ObjectName.Written name(Option option) {
    OptionValue value = option.value();
    if (value instanceof OptionValue.Items list && list.items().size() == 1) {
      value = list.items().get(0);
    }
    Option single = new Option(option.name(), value, option.position());
    QualifiedName name =
        value instanceof OptionValue.Word word
            ? word.name()
            : at(option, () -> Names.parse(Value.of(single.text())));
    return new ObjectName.Written(name, option.position());
  }

  /** Runs an action whose errors belong to the place of an option. */
  public static <T> T at(Option option, Supplier<T> action) {
    try {
      return action.get();
    } catch (SqlError e) {
      throw e.at(option.position());
    }
  }

  /** Leaves it to the caller to place an action's error, which has a place in no real text. */
  static <T> T withoutPlace(Supplier<T> action) {
    try {
      return action.get();
    } catch (SqlError e) {
      throw e.code().error("%s", e.detail()).causedBy(e);
    }
  }

  /** The objects of one class that the session sees in a database. */
  public static <D extends Definition> List<SchemaObject<D>> objectsIn(
      Container database, Class<D> type, StatementContext context) {
    return context.names().visible().stream()
        .filter(one -> database.covers(one.name()))
        .flatMap(one -> one.as(type).stream())
        .toList();
  }

  /** The object that an ALTER names, unless IF EXISTS lets it be missing. */
  public static <D extends Definition> Optional<SchemaObject<D>> target(
      ObjectKind kind, Class<D> type, boolean ifExists, ObjectName name, StatementContext context) {
    return ifExists
        ? context.names().find(kind, name).flatMap(found -> found.as(type))
        : Optional.of(context.names().require(kind, type, name));
  }
}
