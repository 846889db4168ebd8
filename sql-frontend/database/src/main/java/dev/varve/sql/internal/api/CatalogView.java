package dev.varve.sql.internal.api;

import dev.varve.sql.internal.api.ListedObject.Attribute;
import dev.varve.sql.internal.api.ListedObject.ForeignKey;
import dev.varve.sql.internal.api.ListedObject.Kind;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.name.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One state of the catalog, as one session sees it. Reading it runs no statement. */
public final class CatalogView {
  private final Catalog catalog;
  private final long session;

  CatalogView(Catalog catalog, long session) {
    this.catalog = catalog;
    this.session = session;
  }

  /** The databases, whose names have one part, and the schemas, whose names have two. */
  public List<QualifiedName> containers() {
    return catalog.containers().stream().map(Container::name).toList();
  }

  public boolean hasContainer(QualifiedName name) {
    return catalog.container(name).isPresent();
  }

  /** Fails, as a statement would, unless the database or schema exists. */
  public void requireContainer(QualifiedName name) {
    catalog.requireContainer(name);
  }

  /** The objects whose full names pass a test, without those that a temporary one hides. */
  public List<ListedObject> objects(Predicate<QualifiedName> names) {
    return catalog.objects().stream()
        .filter(object -> names.test(object.name()) && isVisible(object))
        .flatMap(object -> Stream.ofNullable(list(object)))
        .toList();
  }

  private boolean isVisible(SchemaObject<?> object) {
    return object.session() == session
        || (object.isVisibleTo(session)
            && catalog.find(object.kind(), object.name(), session).isEmpty());
  }

  private @Nullable ListedObject list(SchemaObject<?> object) {
    if (object.definition() instanceof TableDefinition table) {
      return new ListedObject(
          object.name(),
          Kind.TABLE,
          object.comment(),
          columns(object),
          table.primaryKey().map(key -> primaryKey(table, key)).orElse(null),
          foreignKeys(table));
    }
    return switch (object.kind()) {
      case VIEW -> withoutKeys(object, Kind.VIEW, columns(object));
      case PROCEDURE -> withoutKeys(object, Kind.PROCEDURE, List.of());
      case STREAM ->
          withoutKeys(
              object,
              Kind.STREAM,
              TableChanges.METADATA.stream()
                  .map(field -> new Attribute(field.name(), field.type(), false, false, null, null))
                  .toList());
      default -> null;
    };
  }

  private static ListedObject withoutKeys(
      SchemaObject<?> object, Kind kind, List<Attribute> columns) {
    return new ListedObject(object.name(), kind, object.comment(), columns, null, List.of());
  }

  private static List<Attribute> columns(SchemaObject<?> object) {
    return object.definition().columns().stream().map(CatalogView::attribute).toList();
  }

  private static Attribute attribute(TableColumn column) {
    ColumnDefault value = column.defaultValue();
    boolean isIdentity = value instanceof ColumnDefault.Identity;
    return new Attribute(
        column.name(),
        column.type(),
        column.notNull(),
        isIdentity,
        value == null || isIdentity ? null : value.text(),
        column.comment());
  }

  /** The rows of a history table are told apart by the key together with the period's start. */
  private static ListedObject.Key primaryKey(TableDefinition table, TableConstraint.Key key) {
    List<Integer> fields = new ArrayList<>(key.fields());
    Validity validity = table.validity();
    if (validity != null && !fields.contains(validity.from())) {
      fields.add(validity.from());
    }
    return new ListedObject.Key(key.name(), table.namesOf(fields));
  }

  private List<ForeignKey> foreignKeys(TableDefinition table) {
    List<ForeignKey> keys = new ArrayList<>();
    for (TableConstraint constraint : catalog.constraints(table)) {
      if (constraint instanceof TableConstraint.ForeignKey key) {
        catalog
            .object(key.table(), TableDefinition.class)
            .ifPresent(parent -> keys.add(foreignKey(table, key, parent)));
      }
    }
    return keys;
  }

  private ForeignKey foreignKey(
      TableDefinition child, TableConstraint.ForeignKey key, SchemaObject<TableDefinition> parent) {
    return new ForeignKey(
        new ListedObject.Key(key.name(), child.namesOf(key.fields())),
        parent.name(),
        new ListedObject.Key(
            catalog.referencedKey(key).orElseThrow().name(),
            parent.definition().namesOf(key.referenced())));
  }
}
