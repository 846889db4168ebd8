package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.sql.internal.catalog.Counter;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.util.List;
import java.util.Optional;

/** CREATE SEQUENCE and ALTER SEQUENCE. Numbers come in order, and without gaps of their own. */
final class Sequences {
  static final String INCREMENT = "INCREMENT";
  static final String ORDER = "ORDER";

  private Sequences() {}

  static Output create(Ddl.CreateSequence create, StatementContext context) {
    Options options = create.options();
    options.allowOnly(List.of("START", INCREMENT, ORDER, "COMMENT"), "CREATE SEQUENCE");
    long start = options.find("START").map(Option::integer).orElse(1L);
    long increment = options.find(INCREMENT).map(Sequences::increment).orElse(1L);
    Creation head =
        Creation.of(
            ObjectKind.SEQUENCE, create.mode(), Persistence.PERMANENT, create.name(), options);
    CatalogEditor editor = context.editor();
    Optional<SchemaObject<SequenceDefinition>> old =
        create.mode() == CreateMode.OR_ALTER
            ? editor.existing(head).flatMap(found -> found.as(SequenceDefinition.class))
            : Optional.empty();
    if (old.isPresent()) {
      return redefine(old.get(), options, context);
    }
    boolean ordered =
        options.find(ORDER).map(Option::bool).orElse(context.settings().ordersSequences());
    return editor.status(
        head,
        editor.create(head, () -> new SequenceDefinition(new Counter(start, increment), ordered)));
  }

  private static Output redefine(
      SchemaObject<SequenceDefinition> old, Options options, StatementContext context) {
    Counter counter = old.definition().counter();
    Optional<Option> start = options.find("START");
    if (start.isPresent() && start.get().integer() != counter.start()) {
      throw start.get().mustBe(counter.start() + ", as a sequence's start cannot be changed");
    }
    context.editor().onCommit(() -> context.counters().setIncrement(counter, 1));
    alter(old, options, context);
    Properties.apply(old, options, List.of(new Name("COMMENT", Position.START)), context);
    return Output.DONE;
  }

  static void alter(
      SchemaObject<SequenceDefinition> object, Options set, StatementContext context) {
    SequenceDefinition sequence = object.definition();
    Optional<Option> order = set.find(ORDER);
    if (order.isPresent() && order.get().bool() && !sequence.ordered()) {
      throw INVALID_DEFINITION
          .error(
              "%s is NOORDER, and cannot become ORDER. Replace it with CREATE OR REPLACE SEQUENCE ... ORDER.",
              object.name())
          .at(order.get().position());
    } else if (order.isPresent() && !order.get().bool()) {
      context
          .editor()
          .alter(
              object.id(),
              SequenceDefinition.class,
              old -> new SequenceDefinition(old.counter(), false));
    }
    set.find(INCREMENT)
        .map(Sequences::increment)
        .ifPresent(
            step ->
                context
                    .editor()
                    .onCommit(() -> context.counters().setIncrement(sequence.counter(), step)));
  }

  private static long increment(Option option) {
    if (option.integer() == 0) {
      throw option.mustBe("other than 0");
    }
    return option.integer();
  }
}
