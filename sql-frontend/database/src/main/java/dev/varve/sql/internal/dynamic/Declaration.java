package dev.varve.sql.internal.dynamic;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.dynamic.refresh.FrozenRegion;
import dev.varve.sql.internal.dynamic.refresh.RecipeRules;
import dev.varve.sql.internal.dynamic.refresh.Refresh;
import dev.varve.sql.internal.dynamic.refresh.RefreshDefinition;
import dev.varve.sql.internal.dynamic.refresh.RefreshMode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.optimizer.RefreshTraits;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.statement.ddl.TableBuilder;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A CREATE DYNAMIC TABLE statement, checked as far as that needs no catalog. */
final class Declaration {
  private static final String MODE = "REFRESH_MODE";
  private static final String INITIALIZE = "INITIALIZE";

  private static final ImmutableList<String> OPTIONS =
      ImmutableList.<String>builder()
          .add(MODE, INITIALIZE)
          .addAll(Timing.OPTIONS)
          .addAll(TableBuilder.OPTIONS)
          .build();

  private final Schedule.CreateDynamicTable create;
  private final Timing timing;
  private final RefreshMode mode;
  private final boolean initializesNow;
  private final List<ObjectName> changeSubjects;

  /**
   * A table that has been declared, and has neither rows nor a role yet.
   *
   * @param sources the tables and views that its recipe reads
   */
  record Built(
      SchemaObject<TableDefinition> table,
      RefreshDefinition recipe,
      Collection<SchemaObject<?>> sources) {}

  Declaration(Schedule.CreateDynamicTable create) {
    this.create = create;
    Options options = create.options();
    options.allowOnly(OPTIONS, "CREATE DYNAMIC TABLE");
    if (create.persistence() == Persistence.TEMPORARY) {
      throw INVALID_DEFINITION.error("A dynamic table cannot be temporary.");
    }
    timing = Timing.of(options);
    mode = options.find(MODE).map(one -> one.oneOf(RefreshMode.class)).orElse(RefreshMode.AUTO);
    initializesNow =
        options.find(INITIALIZE).stream()
            .allMatch(one -> one.oneOf("ON_CREATE", "ON_SCHEDULE").equals("ON_CREATE"));
    Schedule.Body statement = create.refresh();
    changeSubjects = statement == null ? checkSelect() : checkCustom(statement);
  }

  private List<ObjectName> checkSelect() {
    if (mode == RefreshMode.CUSTOM_INCREMENTAL) {
      throw create.options().find(MODE).orElseThrow().mustBe("another, without REFRESH USING");
    }
    if (create.startAt() != null) {
      throw INVALID_DEFINITION
          .error("START AT needs BACKFILL FROM and REFRESH USING.")
          .at(create.startAt().position());
    }
    if (create.backfillFrom() != null && create.frozenWhere() == null) {
      throw INVALID_DEFINITION
          .error(
              "With a query, BACKFILL FROM fills the frozen rows only, so it needs FROZEN WHERE.")
          .at(create.backfillFrom().position());
    }
    RecipeRules.checkQuery(requireNonNull(create.query()).node());
    return List.of();
  }

  private List<ObjectName> checkCustom(Schedule.Body statement) {
    if (mode != RefreshMode.AUTO && mode != RefreshMode.CUSTOM_INCREMENTAL) {
      throw create
          .options()
          .find(MODE)
          .orElseThrow()
          .mustBe("AUTO or CUSTOM_INCREMENTAL with REFRESH USING");
    }
    if (create.elements().columns().isEmpty()) {
      throw INVALID_DEFINITION
          .error("REFRESH USING needs a list of columns with their types, after the table's name.")
          .at(create.name().position());
    }
    if (create.frozenWhere() != null) {
      throw frozenNeedsQuery().at(Positions.of(create.frozenWhere().node()));
    }
    if (create.startAt() != null && create.backfillFrom() == null) {
      throw INVALID_DEFINITION
          .error("START AT needs BACKFILL FROM, which may name an empty table.")
          .at(create.startAt().position());
    }
    return RecipeRules.checkStatement(statement);
  }

  static SqlError frozenNeedsQuery() {
    return INVALID_DEFINITION.error("FROZEN WHERE cannot be combined with REFRESH USING.");
  }

  Schedule.CreateDynamicTable statement() {
    return create;
  }

  Timing timing() {
    return timing;
  }

  boolean initializesNow() {
    return initializesNow;
  }

  /** The names that stand before CHANGES. */
  List<ObjectName> changeSubjects() {
    return changeSubjects;
  }

  /** Creates the table, and plans its recipe. It is empty if IF NOT EXISTS found the name taken. */
  Optional<Built> build(CatalogEditor.Creation head, StatementContext context) {
    Fragment query = create.query();
    Plan plan = query == null ? null : context.rehearsal().plan(query.node());
    return TableBuilder.create(
            head, create.elements(), create.options(), plan == null ? null : plan.fields(), context)
        .map(table -> query == null ? custom(table, context) : select(table, query, context));
  }

  /**
   * Checks the place of a table, which has its role by now, among others, and tracks its sources.
   */
  static void link(long id, Built built, StatementContext context) {
    DependencyGraph pipeline = DependencyGraph.asLastRefreshed(context.catalog());
    pipeline.checkNoCycle(id);
    pipeline.checkLags(id);
    if (built.recipe().mode() != RefreshMode.FULL) {
      Refresh.track(built.sources(), context);
    }
  }

  private Built custom(SchemaObject<TableDefinition> table, StatementContext context) {
    RefreshDefinition recipe = new RefreshDefinition.Custom(requireNonNull(create.refresh()));
    return new Built(table, recipe, Refresh.sources(table, recipe, context));
  }

  private Built select(
      SchemaObject<TableDefinition> table, Fragment query, StatementContext context) {
    Fragment frozen = create.frozenWhere();
    if (frozen != null) {
      FrozenRegion.check(frozen, table.definition(), context);
    }
    List<ColumnDefinition> declared = create.elements().columns();
    RefreshTraits traits = Planner.refreshTraits(query.node(), context.rehearsal().namespace());
    boolean keyed = traits.key().isPresent();
    RefreshDefinition.Select written =
        new RefreshDefinition.Select(query, declared, frozen, mode, null, keyed);
    Collection<SchemaObject<?>> sources = Refresh.sources(table, written, context);
    Optional<String> obstacle =
        mode == RefreshMode.FULL
            ? Optional.empty()
            : traits.obstacle().or(() -> fullSource(sources));
    if (mode != RefreshMode.AUTO && obstacle.isPresent()) {
      throw INVALID_DEFINITION
          .error(
              "REFRESH_MODE = %s is not possible for a query with %s. Use FULL or AUTO.",
              mode, obstacle.get())
          .at(create.options().find(MODE).orElseThrow().position());
    }
    RefreshMode chosen =
        obstacle.isPresent()
            ? RefreshMode.FULL
            : mode == RefreshMode.AUTO ? RefreshMode.INCREMENTAL : mode;
    String reason = obstacle.map(what -> "It has a query with " + what + ".").orElse(null);
    return new Built(
        table,
        new RefreshDefinition.Select(query, declared, frozen, chosen, reason, keyed),
        sources);
  }

  /** Snowflake can follow a table that is refreshed in full only by a key. */
  private static Optional<String> fullSource(Collection<SchemaObject<?>> sources) {
    for (SchemaObject<?> source : sources) {
      if (source.definition() instanceof TableDefinition table
          && table.role() instanceof DynamicTable role
          && role.recipe() instanceof RefreshDefinition.Select select
          && select.mode() == RefreshMode.FULL
          && !select.keyed()
          && table.primaryKey().isEmpty()) {
        return Optional.of(source.name() + ", which is refreshed in FULL and has no key");
      }
    }
    return Optional.empty();
  }
}
