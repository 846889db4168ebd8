package dev.varve.jdbc.internal.metadata;

import dev.varve.sql.internal.function.scalar.LikePattern;
import dev.varve.sql.internal.name.QualifiedName;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses objects by database, schema and name, as the methods of the metadata do. */
record NameFilter(Predicate<String> database, Predicate<String> schema, Predicate<String> name) {
  static NameFilter exact(
      @Nullable String database, @Nullable String schema, @Nullable String name) {
    return new NameFilter(is(database), is(schema), is(name));
  }

  /** JDBC gives the database exactly, and the others as LIKE patterns. */
  static NameFilter patterns(
      @Nullable String database, @Nullable String schemas, @Nullable String names) {
    return new NameFilter(is(database), like(schemas), like(names));
  }

  /** Null matches anything. */
  static Predicate<String> like(@Nullable String pattern) {
    return pattern == null ? text -> true : new LikePattern(pattern, "\\", false)::matches;
  }

  private static Predicate<String> is(@Nullable String name) {
    return text -> name == null || name.equals(text);
  }

  boolean matches(QualifiedName object) {
    return database.test(object.parts().get(0))
        && schema.test(object.parts().get(1))
        && name.test(object.last());
  }
}
