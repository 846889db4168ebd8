package dev.varve.sql.internal.scheduler.task;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The rows of SHOW TASKS. */
final class TaskListing {
  private final TaskGraphs graphs;
  private final Formats formats;

  private TaskListing(StatementContext context) {
    this.graphs = new TaskGraphs(context.catalog());
    this.formats = context.settings();
  }

  static ListingColumns<SchemaObject<Task>> show(StatementContext context) {
    TaskListing listing = new TaskListing(context);
    return new ListingColumns<SchemaObject<Task>>()
        .time("created_on", SchemaObject::created)
        .text("name", one -> one.name().last())
        .text("id", one -> id(one.id()))
        .text("database_name", one -> one.schema().database())
        .text("schema_name", one -> one.schema().schema())
        .text("owner", one -> context.session().role())
        .text("comment", SchemaObject::comment)
        .text("warehouse", one -> one.definition().options().text("WAREHOUSE"))
        .text("schedule", one -> one.definition().options().text(TaskOptions.SCHEDULE))
        .text("predecessors", one -> Json.compact(listing.predecessors(one), listing.formats))
        .text("state", one -> listing.task(one).state().isStarted() ? "started" : "suspended")
        .text("definition", one -> one.definition().body().text())
        .text("condition", one -> condition(one.definition()))
        .time(
            "last_suspended_on",
            one -> listing.suspension(one).map(Task.Suspension::time).orElse(null))
        .text("config", one -> one.definition().options().text("CONFIG"))
        .text(
            "last_suspended_reason",
            one -> listing.suspension(one).map(last -> last.reason().name()).orElse(null))
        .text("task_relations", listing::relations);
  }

  /** The statement for GET_DDL. */
  static String recreation(SchemaObject<Task> object, String name, StatementContext context) {
    TaskGraphs graphs = new TaskGraphs(context.catalog());
    Task task = graphs.get(object.id()).definition();
    String parents =
        task.links().parents().stream()
            .map(id -> graphs.get(id).name().toString())
            .collect(joining(", "));
    return "create or replace task "
        + name
        + DdlText.options(task.options().given(), "\n\t", "COMMENT", TaskOptions.FINALIZE)
        + DdlText.comment(object.comment())
        + (parents.isEmpty()
            ? ""
            : (task.links().finalizes() == null ? "\n\tafter " : "\n\tfinalize=") + parents)
        + (task.when() == null ? "" : "\n\twhen " + task.when().text())
        + "\n\tas "
        + task.body().text();
  }

  /** A task's id, in the shape of Snowflake's. */
  static String id(long task) {
    return new UUID(0, task).toString();
  }

  static @Nullable String condition(Task task) {
    return task.when() == null ? null : task.when().text();
  }

  private Task task(SchemaObject<Task> listed) {
    return graphs.get(listed.id()).definition();
  }

  private Optional<Task.Suspension> suspension(SchemaObject<Task> listed) {
    return Optional.ofNullable(task(listed).state().lastSuspension());
  }

  private Variant predecessors(SchemaObject<Task> listed) {
    return Variant.array(Lists.transform(task(listed).links().after(), this::name));
  }

  private String relations(SchemaObject<Task> listed) {
    Map<String, Variant> relations = new HashMap<>();
    relations.put("Predecessors", predecessors(listed));
    graphs
        .finalizerOf(listed.id())
        .ifPresent(last -> relations.put("FinalizerTask", name(last.id())));
    Long root = task(listed).links().finalizes();
    if (root != null) {
      relations.put("FinalizedRootTask", name(root));
    }
    return Json.compact(Variant.object(relations), formats);
  }

  private Variant name(long id) {
    return Variant.of(graphs.get(id).name().toString());
  }
}
