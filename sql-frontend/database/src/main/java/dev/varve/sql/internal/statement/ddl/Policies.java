package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.PolicyDefinition;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/** Creates and changes masking and row access policies. {@link Attachments} puts them to use. */
final class Policies {
  private static final String EXEMPT = "EXEMPT_OTHER_POLICIES";

  private Policies() {}

  static Output create(Ddl.CreatePolicy create, StatementContext context) {
    ObjectKind kind = create.kind();
    create
        .options()
        .allowOnly(
            kind == ObjectKind.MASKING_POLICY ? List.of("COMMENT", EXEMPT) : List.of("COMMENT"),
            "CREATE " + kind.sql());
    Creation head =
        Creation.of(kind, create.mode(), Persistence.PERMANENT, create.name(), create.options());
    CatalogEditor editor = context.editor();
    SchemaObject<PolicyDefinition> old =
        editor.existing(head).flatMap(found -> found.as(PolicyDefinition.class)).orElse(null);
    if (old != null && create.mode() == CreateMode.OR_ALTER) {
      PolicyDefinition wanted = define(create, context);
      if (!wanted.parameters().equals(old.definition().parameters())) {
        throw INVALID_DEFINITION.error("CREATE OR ALTER cannot change the signature of %s.", old);
      }
      editor.edit(
          catalog -> catalog.update(old.id(), now -> now.with(wanted).withComment(head.comment())));
      return Output.DONE;
    } else if (old != null && create.mode() == CreateMode.OR_REPLACE) {
      old.definition().checkDroppable(old.id(), context.catalog());
    }
    return editor.status(head, editor.create(head, () -> define(create, context)));
  }

  static Output setBody(Ddl.SetPolicyBody set, StatementContext context) {
    Targets.object(set.kind(), set.ifExists(), set.name(), context)
        .flatMap(found -> found.as(PolicyDefinition.class))
        .ifPresent(
            policy -> {
              checkBody(policy.definition().withBody(set.body()), policy.schema(), context);
              context
                  .editor()
                  .alter(policy.id(), PolicyDefinition.class, now -> now.withBody(set.body()));
            });
    return Output.DONE;
  }

  private static PolicyDefinition define(Ddl.CreatePolicy create, StatementContext context) {
    List<Field> parameters =
        create.parameters().stream()
            .map(one -> new Field(one.name().text(), ColumnDeclarations.type(one)))
            .toList();
    if (parameters.stream().map(Field::name).distinct().count() < parameters.size()) {
      throw INVALID_DEFINITION.error("Two parameters of the policy have the same name.");
    }
    SqlType result = ColumnDeclarations.type(create.result(), create.parameters().get(0).name());
    SqlType wanted =
        create.kind() == ObjectKind.MASKING_POLICY ? parameters.get(0).type() : SqlType.BOOLEAN;
    if (result.kind() != wanted.kind()) {
      throw TYPE_MISMATCH.error("This policy must return %s, not %s.", wanted, result);
    }
    PolicyDefinition policy =
        new PolicyDefinition(
            create.kind(),
            parameters,
            result,
            create.body(),
            create.options().find(EXEMPT).map(Option::bool).orElse(false));
    checkBody(
        policy, SchemaName.of(context.names().complete(create.kind(), create.name())), context);
    return policy;
  }

  /** A body that Varve cannot run is accepted. Each read of what it protects then fails. */
  private static void checkBody(
      PolicyDefinition policy, SchemaName home, StatementContext context) {
    SqlType type;
    try {
      type =
          Planner.planExpression(
                  policy.body().node(),
                  policy.parameters(),
                  context.in(home).rehearsal().namespace())
              .type();
    } catch (SqlError e) {
      if (e.code() != ErrorCode.NOT_SUPPORTED) {
        throw e;
      }
      context.warn("What this policy is attached to cannot be read: " + e.detail());
      return;
    }
    if (!Coercion.isImplicit(type, policy.result())) {
      throw TYPE_MISMATCH
          .error("The policy returns %s, but its body is a %s.", policy.result(), type)
          .at(Positions.of(policy.body().node()));
    }
  }

  static String recreate(
      SchemaObject<PolicyDefinition> object, String name, StatementContext context) {
    PolicyDefinition policy = object.definition();
    return "create or replace %s %s as %s\nreturns %s ->\n%s\n%s%s"
        .formatted(
            Kinds.noun(policy.kind()),
            name,
            policy.signature(),
            policy.result(),
            policy.body().text(),
            DdlText.comment(object.comment()),
            policy.exempts() ? " exempt_other_policies = true" : "")
        .stripTrailing();
  }
}
