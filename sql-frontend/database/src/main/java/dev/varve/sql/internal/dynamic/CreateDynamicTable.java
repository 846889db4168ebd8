package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.dynamic.refresh.Refresh;
import dev.varve.sql.internal.dynamic.refresh.RefreshAction;
import dev.varve.sql.internal.dynamic.refresh.RefreshWatermark;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.scheduler.timer.Scheduler;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.TimeTravel;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * CREATE DYNAMIC TABLE. A worker makes the table and its first rows in one transaction, so a
 * failure leaves any old table in place, and a definition cannot lean on anything of the creating
 * session.
 */
final class CreateDynamicTable {
  private final Declaration declaration;
  private final CatalogEditor.Creation head;
  private final @Nullable Backfill backfill;
  private final @Nullable String backfillLabel;
  private final Chain chain;
  private final RefreshHistory history;

  private CreateDynamicTable(
      Declaration declaration,
      CatalogEditor.Creation head,
      SchemaName home,
      Refresher refresher,
      StatementContext client) {
    this.declaration = declaration;
    this.head = head;
    this.backfill = Backfill.read(declaration, home, client).orElse(null);
    this.backfillLabel = Backfill.label(declaration.statement(), client);
    this.history = refresher.history();
    this.chain = Chain.now(refresher, RefreshRun.Trigger.CREATION);
  }

  static Output run(
      Schedule.CreateDynamicTable create, Refresher refresher, StatementContext client) {
    Declaration declaration = new Declaration(create);
    QualifiedName name = client.names().complete(ObjectKind.DYNAMIC_TABLE, create.name());
    CatalogEditor.Creation head =
        CatalogEditor.Creation.of(
            ObjectKind.DYNAMIC_TABLE,
            create.mode(),
            create.persistence(),
            new ObjectName.Written(name, create.name().position()),
            create.options());
    Optional<SchemaObject<?>> old = client.editor().existing(head);
    if (old.isPresent() && create.mode() == CreateMode.IF_NOT_EXISTS) {
      return client.editor().status(head, Optional.empty());
    }
    Scheduler scheduler = refresher.scheduler();
    if (old.isPresent() && create.mode() == CreateMode.OR_ALTER) {
      return scheduler.exclusively(
          client,
          () -> DynamicTableRedefinition.run(declaration, head, old.get(), refresher, client));
    }
    SchemaName home = SchemaName.of(name);
    return scheduler.exclusively(
        client,
        () -> {
          CreateDynamicTable creation =
              new CreateDynamicTable(declaration, head, home, refresher, client);
          try (Session worker = creation.chain.openWorker(home)) {
            return client.editor().status(head, creation.create(worker));
          }
        });
  }

  private Optional<Long> create(Session worker) {
    worker.begin();
    Optional<Long> id = worker.transact(StatementKind.OTHER_DML, this::declare);
    List<Long> upstream =
        id.isPresent() && readsSourcesNow()
            ? worker.transact(
                StatementKind.SELECT,
                context -> DependencyGraph.asLastRefreshed(context.catalog()).upstream(id.get()))
            : List.of();
    if (upstream.isEmpty()) {
      return initialize(id, worker);
    }
    // Only the declared table tells what is upstream, and that must be committed before it is read.
    worker.rollback();
    chain.refreshOrFail(upstream);
    worker.begin();
    return initialize(worker.transact(StatementKind.OTHER_DML, this::declare), worker);
  }

  /** With a backfill, REFRESH USING first runs at the next refresh. */
  private boolean readsSourcesNow() {
    return declaration.initializesNow()
        && (backfill == null || declaration.statement().query() != null);
  }

  private Optional<Long> declare(StatementContext context) {
    Optional<Declaration.Built> declared = declaration.build(head, context);
    if (declared.isEmpty()) {
      return Optional.empty();
    }
    Declaration.Built built = declared.get();
    long id = built.table().id();
    RefreshWatermark.Stage stage = RefreshWatermark.Stage.EMPTY;
    TimeTravel.Point start = new TimeTravel.Point(chain.dataCommit(), context.now(), false);
    if (backfill != null) {
      boolean complete = declaration.initializesNow() && !readsSourcesNow();
      stage = complete ? RefreshWatermark.Stage.INITIALIZED : RefreshWatermark.Stage.SEEDED;
      start = backfill.start();
    }
    DynamicTable role =
        new DynamicTable(
            built.recipe(),
            declaration.timing(),
            backfillLabel,
            RefreshWatermark.start(stage, built.sources(), start, built.recipe()),
            DynamicTable.State.startedAt(context.now()));
    context.editor().alterTable(id, table -> table.withRole(role));
    Declaration.link(id, built, context);
    return Optional.of(id);
  }

  private Optional<Long> initialize(Optional<Long> id, Session worker) {
    Optional<RefreshRun> first =
        id.flatMap(one -> worker.transact(StatementKind.OTHER_DML, context -> fill(one, context)));
    worker.commit();
    first.ifPresent(history::add);
    return id;
  }

  private Optional<RefreshRun> fill(long id, StatementContext context) {
    TableWriter writer = context.writer(context.table(id));
    DynamicTable role = DynamicTable.of(writer.table());
    int copied = backfill == null ? 0 : backfill.fill(writer, role.recipe(), context);
    if (readsSourcesNow()) {
      return Optional.of(chain.refreshWithin(id, context));
    }
    Refresh.Effect effect =
        new Refresh.Effect(RefreshAction.CUSTOM_INCREMENTAL, null, copied, 0, 0, List.of());
    return declaration.initializesNow()
        ? Optional.of(chain.succeeded(id, role, effect, context))
        : Optional.empty();
  }
}
