package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.sql.internal.catalog.stage.Integration;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.function.scalar.LikePattern;
import dev.varve.sql.internal.parser.StageSyntax;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Staging;
import java.util.List;
import java.util.Map;

/** Storage and notification integrations. All that they do is limit the URLs of stages. */
final class Integrations {
  private static final String ALLOWED = "STORAGE_ALLOWED_LOCATIONS";
  private static final String BLOCKED = "STORAGE_BLOCKED_LOCATIONS";
  private static final String STORAGE = "STORAGE";
  private static final ImmutableList<String> OF_STORAGE =
      ImmutableList.of(
          "TYPE",
          "ENABLED",
          "COMMENT",
          "STORAGE_PROVIDER",
          ALLOWED,
          BLOCKED,
          "STORAGE_AWS_ROLE_ARN",
          "STORAGE_AWS_EXTERNAL_ID",
          "STORAGE_AWS_OBJECT_ACL",
          "AZURE_TENANT_ID",
          "USE_PRIVATELINK_ENDPOINT");

  private Integrations() {}

  static Output create(Staging.CreateIntegration create, StatementContext context) {
    String name = create.name().text();
    if (all(context).containsKey(name) && create.mode() == CreateMode.IF_NOT_EXISTS) {
      return Output.status(name + " already exists, statement succeeded.");
    } else if (all(context).containsKey(name) && create.mode() == CreateMode.CREATE) {
      throw ALREADY_EXISTS
          .error("Integration %s already exists.", name)
          .at(create.name().position());
    }
    put(
        new Integration(
            name, create.category(), context.now(), StageOptions.bind(create.options(), context)),
        context);
    return Output.status("Integration " + name + " successfully created.");
  }

  static Output alter(Staging.AlterIntegration alter, StatementContext context) {
    if (!alter.ifExists() || all(context).containsKey(alter.name().text())) {
      Integration old = require(alter.name(), context);
      Options options =
          KeptOptions.change(
              old.options(), StageOptions.bind(alter.set(), context), Name.texts(alter.unset()));
      put(new Integration(old.name(), old.category(), old.created(), options), context);
    }
    return Output.DONE;
  }

  private static void put(Integration integration, StatementContext context) {
    if (integration.category().equals(STORAGE)) {
      integration.options().allowOnly(OF_STORAGE, "a storage integration");
      if (integration.options().find(ALLOWED).isEmpty()) {
        throw INVALID_DEFINITION.error("A storage integration needs %s.", ALLOWED);
      }
    }
    integration.options().find("ENABLED").ifPresent(Option::bool);
    integration.options().list().forEach(Option::texts);
    context
        .editor()
        .editLoading(
            state ->
                state.withIntegrations(state.integrations().plus(integration.name(), integration)));
  }

  static Output drop(Staging.DropIntegration drop, StatementContext context) {
    String name = drop.name().text();
    if (drop.ifExists() && !all(context).containsKey(name)) {
      return Output.status("Drop statement executed successfully (" + name + " already dropped).");
    }
    require(drop.name(), context);
    context.editor().editLoading(state -> state.withIntegrations(state.integrations().minus(name)));
    return Output.status(name + " successfully dropped.");
  }

  static Output describe(Staging.DescribeIntegration describe, StatementContext context) {
    return new ListingColumns<Option>()
        .text("property", Option::name)
        .text(
            "property_type",
            one ->
                isFlag(one)
                    ? "Boolean"
                    : one.value() instanceof OptionValue.Items ? "List" : "String")
        .text(
            "property_value",
            one -> isFlag(one) ? String.valueOf(one.bool()) : String.join(",", one.texts()))
        .text("property_default", one -> "")
        .of(require(describe.name(), context).options().list());
  }

  private static boolean isFlag(Option option) {
    return option.name().equals("ENABLED");
  }

  static Output show(Staging.ShowIntegrations show, StatementContext context) {
    LikePattern like = new LikePattern(show.like() == null ? "%" : show.like(), "\\", true);
    return new ListingColumns<Integration>()
        .text("name", Integration::name)
        .text("type", one -> KeptOptions.text(one.options(), "TYPE"))
        .text("category", Integration::category)
        .text("enabled", one -> String.valueOf(isEnabled(one)))
        .text("comment", one -> KeptOptions.text(one.options(), "COMMENT"))
        .time("created_on", Integration::created)
        .of(
            all(context).values().stream()
                .filter(one -> show.category() == null || show.category().equals(one.category()))
                .filter(one -> like.matches(one.name()))
                .toList());
  }

  /** Fails unless the integration that an option names is enabled, and admits a URL. */
  static void checkAllows(Option option, String url, StatementContext context) {
    Integration integration =
        require(new Name(StageOptions.name(option).name().last(), option.position()), context);
    if (!isEnabled(integration)) {
      throw ACCESS_DENIED
          .error("Integration %s is not enabled.", integration.name())
          .at(option.position());
    }
    if (!covers(integration, ALLOWED, url) || covers(integration, BLOCKED, url)) {
      throw ACCESS_DENIED
          .error(
              "Location '%s' is not allowed by integration %s. See its %s and %s.",
              url, integration.name(), ALLOWED, BLOCKED)
          .at(option.position());
    }
  }

  private static boolean covers(Integration integration, String list, String url) {
    return integration.options().find(list).map(Option::texts).orElse(List.of()).stream()
        .anyMatch(
            prefix ->
                prefix.equals("*")
                    || (StageSyntax.isCloudUrl(prefix)
                        && (url + "/")
                            .startsWith(StageSyntax.location(prefix, Position.START).path())));
  }

  private static boolean isEnabled(Integration integration) {
    return integration.options().find("ENABLED").map(Option::bool).orElse(true);
  }

  @CanIgnoreReturnValue
  private static Integration require(Name name, StatementContext context) {
    Integration found = all(context).get(name.text());
    if (found == null) {
      throw UNKNOWN_OBJECT
          .error(
              "Integration %s does not exist or not authorized.%s",
              name.text(), Suggestions.didYouMean(name.text(), all(context).keySet()))
          .at(name.position());
    }
    return found;
  }

  private static Map<String, Integration> all(StatementContext context) {
    return context.catalog().loading().integrations();
  }
}
