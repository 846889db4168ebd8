package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.run.Quirk;
import dev.varve.testkit.internal.run.SourceFeeder;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.script.Varve;
import dev.varve.testkit.internal.table.ResultTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns which values a source table takes, by trying them on a scratch copy. That covers NOT NULL,
 * CHECK, foreign keys, padding and rounding on any database, where metadata would cover a few.
 */
final class SourceProbe {
  private static final int ATTEMPTS = 500;

  private final Connection connection;
  private final SourceTable source;
  private final Places places;
  private String refusal = "";

  SourceProbe(Connection connection, SourceTable source, Places places) {
    this.connection = connection;
    this.source = source;
    this.places = places;
  }

  /** Cuts the domains of the key and attributes down to the cells that are stored unaltered. */
  List<Domain> narrow(List<Domain> domains) throws SQLException {
    List<@Nullable Object> base = acceptedRow(domains);
    List<Domain> narrowed = new ArrayList<>();
    for (int place = 0; place < domains.size(); place++) {
      Domain domain = domains.get(place);
      SourceField field = source.fields().get(place);
      List<Object> cells =
          Stream.concat(domain.values().stream(), domain.markers().stream()).toList();
      Set<@Nullable Object> stored = new HashSet<>(stored(base, place, cells));
      if (stored.isEmpty()) {
        for (Object cell : cells) {
          stored.addAll(stored(base, place, List.of(cell)));
        }
      }
      if (place >= source.key().size()) {
        stored.addAll(stored(base, place, Collections.singletonList(null)));
      }
      narrowed.add(
          field.keys().isEmpty()
              ? domain.retain(cell -> stored.contains(field.stored(cell)))
              : domain);
    }
    return narrowed;
  }

  /** Those of some fields that get a value when an INSERT of the source's own leaves them out. */
  List<SourceField> selfFilling(List<SourceField> candidates, List<Domain> domains)
      throws SQLException {
    List<SourceField> filled = new ArrayList<>();
    if (search(domains).isPresent()) {
      for (SourceField field : candidates) {
        if (contents(field).get(0) != null) {
          filled.add(field);
        }
      }
    }
    return filled;
  }

  private List<@Nullable Object> acceptedRow(List<Domain> domains) throws SQLException {
    return search(domains)
        .orElseThrow(
            () ->
                places.mistake(
                    "source.table",
                    source.name()
                        + " takes none of the generated rows. List values that it takes under source.values. "
                        + refusal));
  }

  private Optional<List<@Nullable Object>> search(List<Domain> domains) throws SQLException {
    Random random = new Random(0);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      List<@Nullable Object> row = new ArrayList<>();
      for (Domain domain : domains) {
        row.add(domain.values().get(attempt == 0 ? 0 : random.nextInt(domain.values().size())));
      }
      if (store(List.of(row))) {
        return Optional.of(row);
      }
    }
    return Optional.empty();
  }

  /** What a column holds after getting these cells; nothing if any is refused. */
  private List<@Nullable Object> stored(
      List<@Nullable Object> base, int place, List<? extends @Nullable Object> cells)
      throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Object cell : cells) {
      rows.add(new ArrayList<>(base));
      rows.get(rows.size() - 1).set(place, cell);
    }
    return store(rows) ? contents(source.fields().get(place)) : List.of();
  }

  private List<@Nullable Object> contents(SourceField field) throws SQLException {
    ResultTable column = source.name().read(connection).select(List.of(field.column()));
    return Lists.transform(column.rows(), row -> row.get(0));
  }

  /** Makes these the table's only rows, unless it refuses them. */
  private boolean store(List<List<@Nullable Object>> rows) throws SQLException {
    int keySize = source.key().size();
    List<Change> changes = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      List<Object> key =
          row.subList(0, keySize).stream().<Object>map(Objects::requireNonNull).toList();
      changes.add(new Change(key, Varve.START, row.subList(keySize, row.size()), false));
    }
    try {
      new SourceFeeder(source.withLoad(Load.REPLACE, false))
          .deliver(connection, changes, Varve.START, Quirk.NONE);
      return true;
    } catch (SQLException e) {
      if (!StepFailure.isRefusal(e)) {
        throw e;
      }
      refusal = String.valueOf(e.getMessage());
      return false;
    }
  }
}
