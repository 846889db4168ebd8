package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Optional;

/** CREATE, DROP and SHOW of procedures. A name has one procedure, whatever its arguments. */
final class Procedures {
  private Procedures() {}

  static Output create(Scripting.CreateProcedure create, StatementContext context) {
    List<SqlType> types = typesOf(Lists.transform(create.arguments(), Scripting.Argument::type));
    Procedure procedure =
        new Procedure(
            create.arguments(), types, typeOf(create.result()), create.asCaller(), create.body());
    CatalogEditor editor = context.editor();
    CatalogEditor.Creation head =
        new CatalogEditor.Creation(
            ObjectKind.PROCEDURE,
            create.mode(),
            create.persistence(),
            create.name(),
            create.comment());
    Optional<SchemaObject<Procedure>> old =
        editor.existing(head).flatMap(o -> o.as(Procedure.class));
    if (old.isPresent() && !old.get().definition().takes(types)) {
      throw NOT_SUPPORTED
          .error(
              "Overloading is not supported, and %s exists with the arguments %s. Drop it first.",
              old.get(), old.get().definition().signature())
          .at(create.name().position());
    }
    return editor.status(head, editor.create(head, () -> procedure));
  }

  static Output drop(Scripting.DropProcedure drop, StatementContext context) {
    if (drop.ifExists() && context.names().find(ObjectKind.PROCEDURE, drop.name()).isEmpty()) {
      return Output.DONE;
    }
    SchemaObject<Procedure> procedure = named(drop.name(), context);
    if (procedure.definition().takes(typesOf(drop.types()))) {
      context.editor().drop(procedure);
    } else if (!drop.ifExists()) {
      throw UNKNOWN_OBJECT
          .error("The arguments of %s are %s.", procedure, procedure.definition().signature())
          .at(drop.name().position());
    }
    return Output.DONE;
  }

  static ListingColumns<SchemaObject<Procedure>> show(StatementContext context) {
    return new ListingColumns<SchemaObject<Procedure>>()
        .time("created_on", SchemaObject::created)
        .text("name", one -> one.name().last())
        .text("schema_name", one -> one.schema().schema())
        .text(
            "arguments",
            one ->
                one.name().last()
                    + one.definition().signature()
                    + (" RETURN " + one.definition().result().kind()))
        .text("description", SchemaObject::comment)
        .text("catalog_name", one -> one.schema().database());
  }

  static SchemaObject<Procedure> named(ObjectName name, StatementContext context) {
    return context.names().require(ObjectKind.PROCEDURE, Procedure.class, name);
  }

  static SqlType typeOf(TypeName type) {
    return SqlType.named(type.name(), type.arguments());
  }

  private static List<SqlType> typesOf(List<TypeName> types) {
    return types.stream().map(Procedures::typeOf).toList();
  }
}
