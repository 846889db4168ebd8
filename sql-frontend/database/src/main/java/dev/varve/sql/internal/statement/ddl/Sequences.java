package dev.varve.sql.internal.statement.ddl;

import dev.varve.sql.internal.catalog.Counter;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.util.List;

/** CREATE SEQUENCE and ALTER SEQUENCE. Numbers come in order, and without gaps of their own. */
final class Sequences {
  static final String INCREMENT = "INCREMENT";

  private Sequences() {}

  static Output create(Ddl.CreateSequence create, StatementContext context) {
    Options options = create.options();
    options.allowOnly(List.of("START", INCREMENT, "COMMENT"), "CREATE SEQUENCE");
    long start = options.find("START").map(Option::integer).orElse(1L);
    long increment = options.find(INCREMENT).map(Sequences::increment).orElse(1L);
    Creation head =
        Creation.of(
            ObjectKind.SEQUENCE, create.mode(), Persistence.PERMANENT, create.name(), options);
    CatalogEditor editor = context.editor();
    return editor.status(
        head, editor.create(head, () -> new SequenceDefinition(new Counter(start, increment))));
  }

  static void alter(SequenceDefinition sequence, Options set, StatementContext context) {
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
