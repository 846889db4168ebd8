package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.function.scalar.LikePattern;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.query.Star;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Expands {@code *} with its modifiers. */
public final class Stars {
  private Stars() {}

  public static List<FromColumns.Attribute> expand(Star star, ExpressionBinder expressions) {
    Scope scope = expressions.scope();
    List<FromColumns.Attribute> all = expressions.columns().under(star.qualifier());
    if (all == null) {
      throw scope.error(star, expressions.columns().unknownTable(star.qualifier()));
    }
    List<FromColumns.Attribute> columns = new ArrayList<>();
    for (FromColumns.Attribute column : all) {
      if (star.ilike() == null || new LikePattern(star.ilike(), "", true).matches(column.name())) {
        columns.add(new FromColumns.Attribute(column.name(), column.term().at(star)));
      }
    }
    checkOnce("EXCLUDE", star.excluded(), scope);
    checkOnce("REPLACE", Lists.transform(star.replaced(), Star.Replacement::column), scope);
    checkOnce("RENAME", Lists.transform(star.renamed(), Star.Renaming::column), scope);
    ListMultimap<String, Integer> places = ArrayListMultimap.create();
    for (int index = 0; index < columns.size(); index++) {
      places.put(columns.get(index).name(), index);
    }
    BitSet excluded = new BitSet();
    for (Name name : star.excluded()) {
      excluded.set(indexOf(name, places, scope));
      places.removeAll(name.text());
    }
    for (Star.Replacement replacement : star.replaced()) {
      Name name = replacement.column();
      columns.set(
          indexOf(name, places, scope),
          new FromColumns.Attribute(name.text(), expressions.resolve(replacement.value())));
    }
    for (Star.Renaming renaming : star.renamed()) {
      int index = indexOf(renaming.column(), places, scope);
      columns.set(
          index, new FromColumns.Attribute(renaming.newName().text(), columns.get(index).term()));
    }
    if (excluded.cardinality() == columns.size()) {
      throw scope.error(star, INVALID_QUERY.error("This * stands for no column."));
    }
    return IntStream.range(0, columns.size())
        .filter(index -> !excluded.get(index))
        .mapToObj(columns::get)
        .toList();
  }

  private static void checkOnce(String modifier, List<Name> names, Scope scope) {
    Set<String> seen = new HashSet<>();
    for (Name name : names) {
      if (!seen.add(name.text())) {
        throw scope
            .site(name.position())
            .locate(INVALID_QUERY.error("%s names %s twice.", modifier, name.text()));
      }
    }
  }

  private static int indexOf(Name name, ListMultimap<String, Integer> places, Scope scope) {
    List<Integer> found = places.get(name.text());
    SourceLocation site = scope.site(name.position());
    if (found.isEmpty()) {
      throw site.locate(
          UNKNOWN_COLUMN.error(
              "The column %s is not among those of the *.%s",
              name.text(), Suggestions.didYouMean(name.text(), places.keySet())));
    }
    if (found.size() > 1) {
      throw site.locate(
          AMBIGUOUS_COLUMN.error(
              "The * has several columns called %s. Qualify it with a table.", name.text()));
    }
    return found.get(0);
  }
}
