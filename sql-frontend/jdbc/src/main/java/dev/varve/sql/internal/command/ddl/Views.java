package dev.varve.sql.internal.command.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.plan.Plan;
import dev.varve.sql.internal.session.CatalogEditor;
import dev.varve.sql.internal.session.CatalogEditor.Creation;
import dev.varve.sql.internal.session.Output;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.QualifiedName;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** CREATE VIEW. */
final class Views {
  private Views() {}

  static Output create(Ddl.CreateView create, StatementContext context) {
    create.options().allowOnly(Properties.OF_VIEW, "CREATE VIEW");
    Creation head =
        Creation.of(
            ObjectKind.VIEW, create.mode(), create.persistence(), create.name(), create.options());
    QualifiedName name = context.names().complete(ObjectKind.VIEW, create.name());
    CatalogEditor editor = context.editor();
    Optional<SchemaObject<ViewDefinition>> view =
        editor.existing(head).flatMap(found -> found.as(ViewDefinition.class));
    if (view.isPresent() && create.mode() == CreateMode.OR_ALTER) {
      SchemaObject<?> altered =
          view.get().with(define(create, name, context)).withComment(head.comment());
      editor.edit(catalog -> catalog.update(altered.id(), old -> altered.withName(old.name())));
      Properties.apply(altered, create.options(), List.of(), context);
      return Output.DONE;
    }
    view = editor.create(head, () -> define(create, name, context));
    view.ifPresent(created -> Properties.apply(created, create.options(), List.of(), context));
    return editor.status(head, view);
  }

  private static ViewDefinition define(
      Ddl.CreateView create, QualifiedName name, StatementContext context) {
    Plan plan = context.in(SchemaName.of(name)).rehearsal().plan(create.query().node());
    boolean temporary = create.persistence() == Persistence.TEMPORARY;
    if (plan.relations().stream().anyMatch(relation -> relation.name().equals(name))) {
      throw INVALID_DEFINITION.error(
          "View %s cannot read itself%s.", name, temporary ? ", nor what its name would hide" : "");
    }
    List<String> names = Name.texts(create.columns());
    List<Field> fields = new ArrayList<>(plan.fields());
    if (!names.isEmpty() && names.size() != fields.size()) {
      throw INVALID_DEFINITION.error(
          "The view names %d columns, but its query gives %d.", names.size(), fields.size());
    }
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < fields.size(); i++) {
      Field field = names.isEmpty() ? fields.get(i) : new Field(names.get(i), fields.get(i).type());
      fields.set(i, field);
      if (!seen.add(field.name())) {
        throw INVALID_DEFINITION.error("Two columns are named %s.", field.name());
      }
    }
    // As in Snowflake the columns are fixed now, so a * whose table gains one breaks the view.
    return new ViewDefinition(create.query(), List.copyOf(fields), false);
  }
}
