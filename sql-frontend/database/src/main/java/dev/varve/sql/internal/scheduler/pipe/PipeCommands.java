package dev.varve.sql.internal.scheduler.pipe;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.stage.FileLoad;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.ComputedTables;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.statement.ddl.Properties;
import dev.varve.sql.internal.statement.stage.StageOptions;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.StageLocation;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** CREATE, ALTER and SHOW of pipes, and SYSTEM$PIPE_STATUS. */
public final class PipeCommands {
  private static final ImmutableList<String> CHANGEABLE =
      ImmutableList.of(Pipe.PAUSED, "ERROR_INTEGRATION", "LOG_EVENT_LEVEL", "COMMENT");
  private static final ImmutableList<String> FIXED =
      ImmutableList.of("AUTO_INGEST", "AWS_SNS_TOPIC", "INTEGRATION");
  private static final ImmutableList<String> NOT_IN_A_PIPE =
      ImmutableList.of(
          "FILES", "SIZE_LIMIT", "PURGE", "FORCE", "RETURN_FAILED_ONLY", "VALIDATION_MODE");

  private PipeCommands() {}

  public static void register(Commands commands) {
    commands.add(Staging.CreatePipe.class, StatementKind.DDL, PipeCommands::create);
    commands.add(Staging.AlterPipe.class, StatementKind.DDL, PipeCommands::alter);
    commands.addListing(ObjectKind.PIPE, Pipe.class, PipeCommands::show);
    commands.addSystemView("PIPES", PipeCommands::view);
    commands.addRecreation(ObjectKind.PIPE, Pipe.class, PipeCommands::recreation);
    commands.addTableFunction(ComputedTables.PIPE_STATUS, PipeCommands::status);
  }

  private static Output create(Staging.CreatePipe create, StatementContext context) {
    Options options =
        checked(
            create.options(),
            ImmutableList.<String>builder().addAll(FIXED).addAll(CHANGEABLE).build(),
            context);
    Creation head =
        Creation.of(ObjectKind.PIPE, create.mode(), Persistence.PERMANENT, create.name(), options);
    refuseOneOffOptions(create.copy());
    Optional<SchemaObject<Pipe>> created =
        context
            .editor()
            .create(
                head, () -> new Pipe(create.copy(), create.text(), options, 0, Set.of(), false));
    if (created.isPresent()) {
      // This also copies in any mounted folder, whose files are then older than the pipe.
      long arrivals =
          new PipeView(created.get(), context.rehearsal()).loader().place().all().arrivals();
      context
          .editor()
          .alter(created.get().id(), Pipe.class, pipe -> pipe.caughtUp(Set.of(), arrivals));
    }
    return context.editor().status(head, created);
  }

  private static Options checked(Options written, List<String> known, StatementContext context) {
    written.allowOnly(known, "a pipe");
    Options options = StageOptions.bind(written, context);
    options.list().forEach(Option::text);
    options.find("AUTO_INGEST").ifPresent(Option::bool);
    options.find(Pipe.PAUSED).ifPresent(Option::bool);
    return options;
  }

  private static void refuseOneOffOptions(Copy.FromStage copy) {
    if (copy.location() instanceof StageLocation.InUserStage
        || copy.location() instanceof StageLocation.AtUrl) {
      throw INVALID_DEFINITION
          .error("A pipe loads from a named stage or a table's stage.")
          .at(copy.location().position());
    }
    for (Option option : copy.options().list()) {
      if (NOT_IN_A_PIPE.contains(option.name())) {
        throw option.mustBe("left out of the COPY of a pipe");
      } else if (option.name().equals("ON_ERROR")
          && option.text().equalsIgnoreCase("ABORT_STATEMENT")) {
        throw option.mustBe("CONTINUE or SKIP_FILE in a pipe");
      }
    }
  }

  private static Output alter(Staging.AlterPipe alter, StatementContext context) {
    Options set = checked(alter.set(), CHANGEABLE, context);
    KeptOptions.named(alter.unset()).allowOnly(CHANGEABLE, "a pipe");
    StageOptions.target(ObjectKind.PIPE, Pipe.class, alter.ifExists(), alter.name(), context)
        .ifPresent(
            pipe -> {
              Properties.apply(pipe, set, alter.unset(), context);
              boolean wakes = pipe.definition().isClone() && set.find(Pipe.PAUSED).isPresent();
              // A clone has not been told of the files that came while it was stopped.
              long skipped = wakes ? context.editor().latestLoading().files().arrivals() : 0;
              context
                  .editor()
                  .alter(
                      pipe.id(),
                      Pipe.class,
                      old ->
                          new Pipe(
                              old.copy(),
                              old.text(),
                              KeptOptions.change(old.options(), set, Name.texts(alter.unset())),
                              Math.max(old.seen(), skipped),
                              old.queue(),
                              old.isClone() && !wakes));
            });
    return Output.DONE;
  }

  private static ListingColumns<SchemaObject<Pipe>> show(StatementContext context) {
    return new ListingColumns<SchemaObject<Pipe>>()
        .time("created_on", SchemaObject::created)
        .text("name", one -> one.name().last())
        .text("database_name", one -> one.schema().database())
        .text("schema_name", one -> one.schema().schema())
        .text("definition", one -> one.definition().text())
        .text("owner", one -> context.session().role())
        .text(
            "notification_channel",
            one -> KeptOptions.text(one.definition().options(), "AWS_SNS_TOPIC"))
        .text("comment", SchemaObject::comment)
        .text("integration", one -> KeptOptions.text(one.definition().options(), "INTEGRATION"))
        .text("pattern", one -> KeptOptions.text(one.definition().copy().options(), "PATTERN"))
        .text(
            "error_integration",
            one -> KeptOptions.text(one.definition().options(), "ERROR_INTEGRATION"))
        .text("owner_role_type", one -> "ROLE")
        .text("invalid_reason", one -> null);
  }

  /** The view in INFORMATION_SCHEMA. */
  private static Output view(Container database, StatementContext context) {
    return new ListingColumns<SchemaObject<Pipe>>()
        .text("PIPE_CATALOG", one -> one.schema().database())
        .text("PIPE_SCHEMA", one -> one.schema().schema())
        .text("PIPE_NAME", one -> one.name().last())
        .text("PIPE_OWNER", one -> context.session().role())
        .text("DEFINITION", one -> one.definition().text())
        .text("IS_AUTOINGEST_ENABLED", one -> one.definition().ingestsByItself() ? "YES" : "NO")
        .text(
            "NOTIFICATION_CHANNEL_NAME",
            one -> KeptOptions.text(one.definition().options(), "AWS_SNS_TOPIC"))
        .time("CREATED", SchemaObject::created)
        .time("LAST_ALTERED", one -> null)
        .text("COMMENT", SchemaObject::comment)
        .text("PATTERN", one -> KeptOptions.text(one.definition().copy().options(), "PATTERN"))
        .of(StageOptions.objectsIn(database, Pipe.class, context));
  }

  /** One cell of JSON. */
  private static Output status(
      List<Value> positional, Map<String, Value> named, StatementContext context) {
    QualifiedName name = Names.parse(positional.isEmpty() ? Value.NULL : positional.get(0));
    SchemaObject<Pipe> pipe =
        context.names().require(ObjectKind.PIPE, name).as(Pipe.class).orElseThrow();
    Pipe definition = pipe.definition();
    Map<String, Variant> status = new HashMap<>();
    String state =
        definition.isRunning() ? "RUNNING" : definition.isClone() ? "STOPPED_CLONED" : "PAUSED";
    int pending = 0;
    try {
      PipeView view = new PipeView(pipe, context.rehearsal());
      pending = definition.isClone() ? 0 : view.pending(view.loader().place().all()).size();
      for (FileLoad load :
          context.catalog().loading().history(view.loader().table().id()).recent()) {
        if (Objects.equals(load.pipe(), pipe.id())) {
          status.put("lastIngestedTimestamp", Variant.of(load.time().toString()));
          status.put("lastIngestedFilePath", Variant.of(load.path()));
        }
      }
    } catch (SqlError e) {
      state = stateAfter(e);
      status.put("error", Variant.of(e.detail()));
    }
    status.put("executionState", Variant.of(state));
    status.put("pendingFileCount", Variant.of(pending));
    return Output.status(Variant.object(status).toString());
  }

  private static String stateAfter(SqlError error) {
    String missing = error.code() == UNKNOWN_OBJECT ? error.detail() : "";
    if (missing.startsWith(Kinds.title(ObjectKind.STAGE))) {
      return "STOPPED_STAGE_DROPPED";
    } else if (missing.startsWith(Kinds.title(ObjectKind.FILE_FORMAT))) {
      return "STOPPED_FILE_FORMAT_DROPPED";
    }
    return missing.startsWith(Kinds.title(ObjectKind.TABLE))
        ? "STOPPED_MISSING_TABLE"
        : "STALLED_COMPILATION_ERROR";
  }

  private static String recreation(SchemaObject<Pipe> pipe, String name, StatementContext context) {
    return "create or replace pipe "
        + name
        + DdlText.options(pipe.definition().options(), " ", "COMMENT", Pipe.PAUSED)
        + DdlText.comment(pipe.comment())
        + " as "
        + pipe.definition().text();
  }
}
