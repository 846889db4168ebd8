package dev.varve.sql.internal.statement.show;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import com.google.common.collect.Comparators;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.scalar.LikePattern;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** What the clauses of one SHOW select: its IN, LIKE, STARTS WITH and LIMIT. */
final class Selection {
  private final Inspection.Show show;
  private final StatementContext context;

  Selection(Inspection.Show show, StatementContext context) {
    this.show = show;
    this.context = context;
  }

  /** The items that the clauses let through, in order of their full names. */
  <T> List<T> of(Collection<? extends T> items, Function<T, QualifiedName> fullName) {
    LikePattern like = show.like() == null ? null : new LikePattern(show.like(), "\\", true);
    String prefix = show.startsWith() == null ? "" : show.startsWith();
    String from = show.from();
    Predicate<String> wanted =
        name ->
            (like == null || like.matches(name))
                && name.startsWith(prefix)
                && (from == null || SqlType.VARCHAR.compare(name, from) > 0);
    return Selection.<T>sorted(items, fullName).stream()
        .filter(item -> wanted.test(fullName.apply(item).last()))
        .limit(show.limit() == null ? Long.MAX_VALUE : show.limit())
        .toList();
  }

  /** By database, schema and name, each by code point. Items of one name keep their order. */
  static <T> List<T> sorted(Collection<? extends T> items, Function<T, QualifiedName> fullName) {
    Comparator<String> byCodePoint = SqlType.VARCHAR::compare;
    List<T> sorted = new ArrayList<>(items);
    sorted.sort(
        Comparator.comparing(
            item -> fullName.apply(item).parts(), Comparators.lexicographical(byCodePoint)));
    return sorted;
  }

  /** The visible objects that are in scope and pass the test, with all clauses applied. */
  List<SchemaObject<?>> objects(Predicate<SchemaObject<?>> test) {
    return of(inScope(ObjectKind.SCHEMA, test), SchemaObject::name);
  }

  /**
   * The visible objects that IN selects and that pass the test.
   *
   * @param bare what a name after IN is, if no word says
   */
  List<SchemaObject<?>> inScope(ObjectKind bare, Predicate<SchemaObject<?>> test) {
    Predicate<QualifiedName> scope = scope(bare);
    List<SchemaObject<?>> objects =
        context.names().visible().stream()
            .filter(one -> scope.test(one.name()) && test.test(one))
            .toList();
    return sorted(objects, SchemaObject::name);
  }

  /** Which full names IN selects. Without it, those of the current database if that exists. */
  Predicate<QualifiedName> scope(ObjectKind bare) {
    Inspection.Scope scope = show.scope();
    String word = scope == null ? "DATABASE" : scope.kind() == null ? bare.name() : scope.kind();
    ObjectName name = scope == null ? null : scope.name();
    Names names = context.names();
    if (word.equals("ACCOUNT")) {
      return any -> true;
    } else if (word.equals("DATABASE")) {
      return name == null ? currentDatabase() : names.container(ObjectKind.DATABASE, name)::covers;
    } else if (word.equals("SCHEMA")) {
      return name == null
          ? schema(names.currentSchema().qualified(), show.position())
          : schema(names.complete(ObjectKind.SCHEMA, name), name.position());
    } else if (name != null && (word.equals("TABLE") || word.equals("VIEW"))) {
      return names.relation(name).name()::equals;
    }
    throw INVALID_QUERY.error("SHOW %s cannot be limited to a %s here.", show.what(), word);
  }

  private Predicate<QualifiedName> currentDatabase() {
    Optional<Container> database =
        context.catalog().container(QualifiedName.of(context.names().currentDatabase()));
    return database.isPresent() ? database.get()::covers : any -> true;
  }

  private Predicate<QualifiedName> schema(QualifiedName name, Position position) {
    try {
      if (name.last().equals(SchemaName.INFORMATION_SCHEMA)) {
        context.catalog().requireContainer(QualifiedName.of(name.parts().get(0)));
        return any -> false;
      }
      return context.catalog().requireContainer(name)::covers;
    } catch (SqlError e) {
      throw e.at(position);
    }
  }
}
