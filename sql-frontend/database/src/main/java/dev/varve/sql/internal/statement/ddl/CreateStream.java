package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.read.TimeTravel;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.util.List;
import java.util.Optional;

/** CREATE STREAM. */
final class CreateStream {
  private static final ImmutableList<String> OPTIONS =
      ImmutableList.of("APPEND_ONLY", "SHOW_INITIAL_ROWS", "COMMENT");

  private CreateStream() {}

  static Output run(Ddl.CreateStream create, StatementContext context) {
    create.options().allowOnly(OPTIONS, "CREATE STREAM");
    Creation head =
        Creation.of(
            ObjectKind.STREAM,
            create.mode(),
            Persistence.PERMANENT,
            create.name(),
            create.options());
    CatalogEditor editor = context.editor();
    Optional<SchemaObject<StreamDefinition>> old =
        editor.existing(head).flatMap(found -> found.as(StreamDefinition.class));
    if (old.isPresent() && create.mode() == CreateMode.OR_ALTER) {
      checkSame(old.get(), create, context);
      editor.edit(
          catalog -> catalog.update(old.get().id(), now -> now.withComment(head.comment())));
      return Output.DONE;
    }
    return editor.status(head, editor.create(head, () -> define(create, context)));
  }

  private static void checkSame(
      SchemaObject<StreamDefinition> old, Ddl.CreateStream create, StatementContext context) {
    StreamDefinition stream = old.definition();
    if (create.at() != null
        || stream.source() != context.names().require(create.sourceKind(), create.source()).id()
        || stream.appendOnly() != flag(create, "APPEND_ONLY")
        || stream.showsInitialRows() != flag(create, "SHOW_INITIAL_ROWS")) {
      throw INVALID_DEFINITION
          .error("CREATE OR ALTER can change only the comment of %s. Use OR REPLACE.", old)
          .at(create.name().position());
    }
  }

  private static StreamDefinition define(Ddl.CreateStream create, StatementContext context) {
    SchemaObject<?> source = context.names().require(create.sourceKind(), create.source());
    if (source.kind() == ObjectKind.DYNAMIC_TABLE && create.sourceKind() == ObjectKind.TABLE) {
      throw WRONG_OBJECT_TYPE
          .error("%s is a dynamic table. Write ON DYNAMIC TABLE.", source.name())
          .at(create.source().position());
    }
    List<Long> tables = Names.at(create.source(), () -> context.editor().track(source));
    TimeTravel.Point start = create.at() == null ? null : context.past().resolve(create.at());
    for (long id : tables) {
      SchemaObject<TableDefinition> table = context.table(id);
      table.definition().role().checkStreamable(table.name());
      if (start != null) {
        context.past().checkTracked(table, start);
      }
    }
    boolean initialRows = flag(create, "SHOW_INITIAL_ROWS");
    StreamDefinition.Offset offset =
        start == null
            ? new StreamDefinition.Offset(context.readCommit() + 1, context.now(), initialRows)
            : new StreamDefinition.Offset(start.commit(), start.time(), initialRows);
    return new StreamDefinition(
        source.id(), tables, flag(create, "APPEND_ONLY"), initialRows, offset, new Object());
  }

  private static boolean flag(Ddl.CreateStream create, String option) {
    return create.options().find(option).map(Option::bool).orElse(false);
  }
}
