package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.parser.StageSyntax;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.statement.ddl.Properties;
import dev.varve.sql.internal.statement.stage.FileFormatDdl.Described;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER, DESCRIBE and SHOW of stages. */
final class StageDdl {
  private static final ImmutableList<String> OPTIONS =
      ImmutableList.of(
          "URL",
          "STORAGE_INTEGRATION",
          "FILE_FORMAT",
          "COPY_OPTIONS",
          "DIRECTORY",
          "COMMENT",
          "ENDPOINT",
          "AWS_ACCESS_POINT_ARN",
          "USE_PRIVATELINK_ENDPOINT");

  private static final ImmutableList<Described> COPY_OPTIONS =
      ImmutableList.of(
          new Described("ON_ERROR", "String", "", "ABORT_STATEMENT"),
          new Described("SIZE_LIMIT", "Long", "", ""),
          new Described("PURGE", "Boolean", "", "false"),
          new Described("RETURN_FAILED_ONLY", "Boolean", "", "false"),
          new Described("ENFORCE_LENGTH", "Boolean", "", "true"),
          new Described("TRUNCATECOLUMNS", "Boolean", "", "false"),
          new Described("FORCE", "Boolean", "", "false"),
          new Described("MATCH_BY_COLUMN_NAME", "String", "", "NONE"));

  private StageDdl() {}

  static Output create(Staging.CreateStage create, StatementContext context) {
    Options options = StageOptions.bind(create.options(), context);
    options.allowOnly(OPTIONS, "CREATE STAGE");
    Creation head =
        Creation.of(ObjectKind.STAGE, create.mode(), create.persistence(), create.name(), options);
    CatalogEditor editor = context.editor();
    SchemaName home = SchemaName.of(context.names().complete(ObjectKind.STAGE, create.name()));
    Optional<SchemaObject<?>> old = editor.existing(head);
    if (create.mode() == CreateMode.OR_ALTER && old.isPresent()) {
      redefine(old.get(), define(options, FormatChoice.DEFAULT, home, context), context);
      Properties.apply(old.get(), options, List.of(new Name("COMMENT", Position.START)), context);
      return Output.DONE;
    }
    Optional<?> created =
        editor.create(head, () -> define(options, FormatChoice.DEFAULT, home, context));
    return created.isPresent()
        ? Output.status(
            "Stage area "
                + context.names().written(create.name()).last()
                + " successfully created.")
        : editor.status(head, created);
  }

  static Output alter(Staging.AlterStage alter, StatementContext context) {
    Options set = StageOptions.bind(alter.set(), context);
    set.allowOnly(OPTIONS, "ALTER STAGE");
    KeptOptions.named(alter.unset()).allowOnly(OPTIONS, "ALTER STAGE");
    StageOptions.target(
            ObjectKind.STAGE, StageDefinition.class, alter.ifExists(), alter.name(), context)
        .ifPresent(
            stage -> {
              StageDefinition old = stage.definition();
              List<String> unset = Name.texts(alter.unset());
              FormatChoice format =
                  unset.contains("FILE_FORMAT") ? FormatChoice.DEFAULT : old.format();
              redefine(
                  stage,
                  define(
                      KeptOptions.change(old.options(), set, unset),
                      format,
                      stage.schema(),
                      context),
                  context);
              Properties.apply(stage, set, alter.unset(), context);
            });
    return Output.DONE;
  }

  private static void redefine(
      SchemaObject<?> stage, StageDefinition next, StatementContext context) {
    if ((((StageDefinition) stage.definition()).url() == null) != (next.url() == null)) {
      throw INVALID_DEFINITION.error(
          "A stage cannot change between internal and external. Replace it.");
    }
    context.editor().alter(stage.id(), StageDefinition.class, old -> next);
  }

  private static StageDefinition define(
      Options options, FormatChoice fallback, SchemaName home, StatementContext context) {
    String url = options.find("URL").map(StageDdl::url).orElse(null);
    Optional<Option> integration = options.find("STORAGE_INTEGRATION");
    if (integration.isPresent()) {
      if (url == null) {
        throw integration.get().mustBe("left out, unless the stage has a URL");
      }
      Integrations.checkAllows(integration.get(), url, context);
    }
    StageDefinition stage =
        new StageDefinition(
            url,
            options
                .find("FILE_FORMAT")
                .map(one -> FormatChoice.of(one, home, context))
                .orElse(fallback),
            KeptOptions.change(options, Options.NONE, List.of("FILE_FORMAT")));
    stage
        .nested("COPY_OPTIONS")
        .allowOnly(Lists.transform(COPY_OPTIONS, Described::name), "COPY_OPTIONS");
    stage.nested("DIRECTORY").find("ENABLE").ifPresent(Option::bool);
    return stage;
  }

  private static String url(Option option) {
    if (!StageSyntax.isCloudUrl(option.text())) {
      throw option.mustBe("a URL that starts with s3://, gcs:// or azure://");
    }
    return StageSyntax.location(option.text(), option.position()).path();
  }

  static Output describe(Staging.DescribeStage describe, StatementContext context) {
    StageDefinition stage =
        context
            .names()
            .require(ObjectKind.STAGE, StageDefinition.class, describe.name())
            .definition();
    List<Map.Entry<String, Described>> rows = new ArrayList<>();
    for (Described property : FileFormatDdl.properties(stage.format().resolve(context))) {
      rows.add(Map.entry("STAGE_FILE_FORMAT", property));
    }
    for (Described option : COPY_OPTIONS) {
      String value =
          stage
              .nested("COPY_OPTIONS")
              .find(option.name())
              .map(
                  given ->
                      option.type().equals("Boolean") ? String.valueOf(given.bool()) : given.text())
              .orElse(option.fallback());
      rows.add(
          Map.entry(
              "STAGE_COPY_OPTIONS",
              new Described(option.name(), option.type(), value, option.fallback())));
    }
    String url =
        stage.url() == null ? "" : Variant.array(List.of(Variant.of(stage.url()))).toString();
    rows.add(Map.entry("STAGE_LOCATION", new Described("URL", "String", url, "")));
    rows.add(
        Map.entry(
            "DIRECTORY",
            new Described("ENABLE", "Boolean", String.valueOf(stage.hasDirectory()), "false")));
    return new ListingColumns<Map.Entry<String, Described>>()
        .text("parent_property", Map.Entry::getKey)
        .text("property", row -> row.getValue().name())
        .text("property_type", row -> row.getValue().type())
        .text("property_value", row -> row.getValue().value())
        .text("property_default", row -> row.getValue().fallback())
        .of(rows);
  }

  static ListingColumns<SchemaObject<StageDefinition>> show(StatementContext context) {
    return new ListingColumns<SchemaObject<StageDefinition>>()
        .time("created_on", SchemaObject::created)
        .text("name", one -> one.name().last())
        .text("database_name", one -> one.schema().database())
        .text("schema_name", one -> one.schema().schema())
        .text("url", one -> Strings.nullToEmpty(one.definition().url()))
        .text("has_credentials", one -> "N")
        .text("has_encryption_key", one -> "N")
        .text("owner", one -> context.session().role())
        .text("comment", SchemaObject::comment)
        .text("region", one -> null)
        .text("type", StageDdl::type)
        .text("cloud", one -> cloud(one.definition().url()))
        .text("notification_channel", one -> null)
        .text(
            "storage_integration",
            one -> KeptOptions.text(one.definition().options(), "STORAGE_INTEGRATION"))
        .text("endpoint", one -> KeptOptions.text(one.definition().options(), "ENDPOINT"))
        .text("owner_role_type", one -> "ROLE")
        .text("directory_enabled", one -> one.definition().hasDirectory() ? "Y" : "N");
  }

  /** The view in INFORMATION_SCHEMA. */
  static Output view(Container database, StatementContext context) {
    return new ListingColumns<SchemaObject<StageDefinition>>()
        .text("STAGE_CATALOG", one -> one.schema().database())
        .text("STAGE_SCHEMA", one -> one.schema().schema())
        .text("STAGE_NAME", one -> one.name().last())
        .text("STAGE_URL", one -> one.definition().url())
        .text("STAGE_REGION", one -> null)
        .text(
            "STAGE_TYPE",
            one -> one.definition().url() == null ? "Internal Named" : "External Named")
        .text("STAGE_OWNER", one -> context.session().role())
        .text("COMMENT", SchemaObject::comment)
        .time("CREATED", SchemaObject::created)
        .time("LAST_ALTERED", one -> null)
        .of(StageOptions.objectsIn(database, StageDefinition.class, context));
  }

  private static String type(SchemaObject<StageDefinition> stage) {
    return (stage.definition().url() == null ? "INTERNAL" : "EXTERNAL")
        + (stage.persistence() == Persistence.TEMPORARY ? " TEMPORARY" : "");
  }

  private static @Nullable String cloud(@Nullable String url) {
    if (url == null) {
      return null;
    }
    return url.startsWith("s3") ? "AWS" : url.startsWith("gcs") ? "GCP" : "AZURE";
  }
}
