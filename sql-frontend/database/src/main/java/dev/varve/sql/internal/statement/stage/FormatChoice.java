package dev.varve.sql.internal.statement.stage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedType;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a FILE_FORMAT option says: a named format, options, or both. The name is looked up at each
 * use, so a format that is replaced takes effect.
 *
 * @param named a full name
 */
record FormatChoice(@Nullable QualifiedName named, Options own) {
  static final FormatChoice DEFAULT = new FormatChoice(null, Options.NONE);

  private static final String NAME = "FORMAT_NAME";

  /**
   * Fails if the format is missing, or an option is wrong.
   *
   * @param home the schema of the stage that is being defined, where a name is looked for too
   */
  static FormatChoice of(Option option, @Nullable SchemaName home, StatementContext context) {
    boolean listed =
        option.value() instanceof OptionValue.Nested
            || option.value().equals(new OptionValue.Items(List.of()));
    Options own = listed ? option.nested() : Options.NONE;
    Optional<Option> name = listed ? own.find(NAME) : Optional.of(option);
    FormatChoice choice =
        new FormatChoice(
            name.map(one -> find(StageOptions.name(one), home, context)).orElse(null),
            KeptOptions.change(own, Options.NONE, List.of(NAME)));
    choice.resolve(context);
    return choice;
  }

  private static QualifiedName find(
      ObjectName name, @Nullable SchemaName home, StatementContext context) {
    Optional<SchemaObject<?>> beside =
        Optional.ofNullable(home)
            .flatMap(schema -> context.in(schema).names().find(ObjectKind.FILE_FORMAT, name));
    return context
        .names()
        .find(ObjectKind.FILE_FORMAT, name)
        .or(() -> beside)
        .orElseGet(() -> context.names().require(ObjectKind.FILE_FORMAT, name))
        .name();
  }

  @CanIgnoreReturnValue
  StagedFormat resolve(StatementContext context) {
    if (named == null) {
      return apply(own, null);
    }
    Definition found = context.names().require(ObjectKind.FILE_FORMAT, named).definition();
    return apply(own, ((FileFormatDefinition) found).format());
  }

  /** A format with options set. Without a base, TYPE chooses one, and otherwise must agree. */
  static StagedFormat apply(Options options, @Nullable StagedFormat base) {
    Optional<Option> typeOption = options.find("TYPE");
    StagedType type =
        typeOption
            .map(one -> one.oneOf(StagedType.class))
            .orElse(base == null ? StagedType.CSV : base.type());
    if (base != null && base.type() != type) {
      throw typeOption.orElseThrow().mustBe(base.type() + ", which is the file format's type");
    }
    StagedFormat format = base == null ? StagedFormat.of(type) : base;
    for (Option option : options.list()) {
      if (!option.name().equals("TYPE")) {
        StagedFormat before = format;
        format = StageOptions.at(option, () -> before.with(option.name(), option.texts()));
      }
    }
    return options.isEmpty() ? format : StageOptions.at(options.list().get(0), format::consistent);
  }
}
