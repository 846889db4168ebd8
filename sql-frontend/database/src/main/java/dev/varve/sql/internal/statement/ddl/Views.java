package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.PolicyUse;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.TableChange;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** CREATE VIEW, and comments on the columns of a view. */
final class Views {
  private Views() {}

  static Output create(Ddl.CreateView create, StatementContext context) {
    List<String> known =
        create.kind() == ObjectKind.VIEW ? Properties.OF_VIEW : Properties.OF_MATERIALIZED_VIEW;
    create
        .options()
        .allowOnly(
            Stream.concat(known.stream(), Stream.of(OptionValue.RowPolicy.OPTION)).toList(),
            "CREATE " + create.kind().sql());
    Creation head =
        Creation.of(
            create.kind(), create.mode(), create.persistence(), create.name(), create.options());
    QualifiedName name = context.names().complete(ObjectKind.VIEW, create.name());
    CatalogEditor editor = context.editor();
    Optional<SchemaObject<ViewDefinition>> view =
        editor.existing(head).flatMap(found -> found.as(ViewDefinition.class));
    if (view.isPresent()
        && view.get().definition().materialized() == null
        && create.kind() == ObjectKind.VIEW
        && create.mode() == CreateMode.OR_ALTER) {
      alter(view.get(), define(create, name, context), head, create.options(), context);
      return Output.DONE;
    }
    view = editor.create(head, () -> define(create, name, context));
    if (view.isPresent()) {
      Properties.apply(view.get(), create.options(), List.of(), context);
      new Attachments(view.get(), context).declare(create.masks(), create.options());
    }
    return editor.status(head, view);
  }

  static void comment(
      SchemaObject<ViewDefinition> view, TableChange.SetComment set, StatementContext context) {
    List<String> names = Lists.transform(view.definition().fields(), Field::name);
    String column = names.get(TableDefinition.indexOf(set.column(), names));
    context
        .editor()
        .alter(view.id(), ViewDefinition.class, now -> now.withComment(column, set.comment()));
  }

  /** With another query it is another view: the changes of the old one do not lead to its rows. */
  private static void alter(
      SchemaObject<ViewDefinition> old,
      ViewDefinition wanted,
      Creation head,
      Options options,
      StatementContext context) {
    CatalogEditor editor = context.editor();
    boolean tracked = old.definition().tracked();
    ViewDefinition kept = wanted.withPolicies(policiesOn(wanted, old));
    SchemaObject<ViewDefinition> view;
    if (wanted.query().text().equals(old.definition().query().text())) {
      view = old.with(kept.withTracked(tracked)).withComment(head.comment());
      editor.edit(catalog -> catalog.update(old.id(), now -> view.withName(now.name())));
    } else {
      view = editor.create(head.replacing(), () -> kept).orElseThrow();
    }
    Properties.apply(view, options, List.of(), context);
  }

  /** The old view's policies, on the columns of the same names and types. */
  private static List<PolicyUse> policiesOn(
      ViewDefinition wanted, SchemaObject<ViewDefinition> old) {
    List<PolicyUse> uses = new ArrayList<>();
    for (PolicyUse use : old.definition().policies()) {
      List<Integer> fields =
          use.fields().stream()
              .map(old.definition().fields()::get)
              .map(wanted.fields()::indexOf)
              .toList();
      if (fields.contains(-1)) {
        throw INVALID_DEFINITION.error(
            "A policy on %s takes a column that would change. Take the policy off first.", old);
      }
      uses.add(new PolicyUse(use.isMask(), use.policy(), fields));
    }
    return List.copyOf(uses);
  }

  private static ViewDefinition define(
      Ddl.CreateView create, QualifiedName name, StatementContext context) {
    if (create.kind() == ObjectKind.MATERIALIZED_VIEW) {
      ColumnDeclarations.checkBuiltIn(
          create.query().node(), "A materialized view", context.in(SchemaName.of(name)));
    }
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
    List<String> queryNames = plan.fields().stream().map(Field::name).toList();
    ViewDefinition view =
        new ViewDefinition(
            create.query(),
            List.copyOf(fields),
            queryNames,
            create.comments(),
            false,
            List.of(),
            null);
    return create.kind() == ObjectKind.VIEW ? view : MaterializedViews.of(view, plan, context);
  }
}
