package dev.varve.spark.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;

/** One pass over some columns as text, which finds the {@link Profile} of each in each file. */
final class Survey {
  private final Input input;
  private final List<String> names;
  private final Map<Integer, Profile[]> byFile = new TreeMap<>();

  Survey(Input input, List<String> names) {
    this.input = input;
    this.names = names;
    if (names.isEmpty()) {
      return;
    }
    Column[] columns =
        Stream.concat(
                Stream.of(col(Input.FILE), col(Input.LINE)),
                names.stream().map(name -> Names.column(name).cast(DataTypes.StringType)))
            .toArray(Column[]::new);
    for (Map<Integer, Profile[]> part :
        input.rows().select(columns).javaRDD().mapPartitions(Survey::profile).collect()) {
      part.forEach((file, profiles) -> byFile.merge(file, profiles, Survey::merge));
    }
  }

  private static Iterator<Map<Integer, Profile[]>> profile(Iterator<Row> rows) {
    Map<Integer, Profile[]> byFile = new HashMap<>();
    while (rows.hasNext()) {
      Row row = rows.next();
      Profile[] profiles =
          byFile.computeIfAbsent(
              row.getInt(0),
              file -> Stream.generate(Profile::new).limit(row.size() - 2).toArray(Profile[]::new));
      for (int i = 0; i < profiles.length; i++) {
        profiles[i].add(row.getString(i + 2), row.getInt(0), row.getLong(1));
      }
    }
    return List.of(byFile).iterator();
  }

  private static Profile[] merge(Profile[] profiles, Profile[] others) {
    for (int i = 0; i < profiles.length; i++) {
      profiles[i].merge(others[i]);
    }
    return profiles;
  }

  boolean covers(String name) {
    return names.contains(name);
  }

  /** The profiles of these columns, for each file that has a value in them. */
  List<Profile> of(Collection<String> columns) {
    return byFile.values().stream()
        .flatMap(profiles -> columns.stream().map(name -> profiles[names.indexOf(name)]))
        .filter(profile -> !profile.spellings().isEmpty())
        .toList();
  }

  /** A column's text. A program that quotes every field has no other way to write NULL than "". */
  Column text(String name) {
    List<Integer> quoting = new ArrayList<>();
    byFile.forEach(
        (file, profiles) -> {
          if (input.isCsv()
              && input.headers().get(file).quotesEverything()
              && input.headers().get(file).names().stream()
                  .noneMatch(own -> profiles[names.indexOf(own)].hasNulls)) {
            quoting.add(file);
          }
        });
    Column text = Names.column(name).cast(DataTypes.StringType);
    return quoting.isEmpty()
        ? text
        : when(col(Input.FILE).isInCollection(quoting).and(text.equalTo("")), lit(null))
            .otherwise(text);
  }
}
