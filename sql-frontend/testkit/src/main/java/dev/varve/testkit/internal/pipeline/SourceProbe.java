package dev.varve.testkit.internal.pipeline;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.script.Varve;
import dev.varve.testkit.internal.table.ResultColumn;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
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

  /** Whether an error says that the data was at fault, and not the statement. */
  static boolean isRefusal(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return state.startsWith("22") || state.startsWith("23");
  }

  /** Cuts the domains of the key and attributes down to the cells that are stored unaltered. */
  List<Domain> narrow(List<Domain> domains) throws SQLException {
    List<@Nullable Object> base = acceptedRow(domains);
    List<Domain> narrowed = new ArrayList<>();
    for (int column = 0; column < domains.size(); column++) {
      Domain domain = domains.get(column);
      List<Object> cells =
          Stream.concat(domain.values().stream(), domain.markers().stream()).toList();
      Set<@Nullable Object> stored = new HashSet<>(stored(base, column, cells));
      if (stored.isEmpty()) {
        for (Object cell : cells) {
          stored.addAll(stored(base, column, List.of(cell)));
        }
      }
      if (column >= source.key().size()) {
        stored.addAll(stored(base, column, Stream.<@Nullable Object>of((Object) null).toList()));
      }
      narrowed.add(domain.retain(stored::contains));
    }
    return narrowed;
  }

  /** Those of the attributes that get a value when an INSERT leaves them out. */
  List<ResultColumn> selfFilling(List<ResultColumn> candidates, List<Domain> otherDomains)
      throws SQLException {
    SourceProbe without = new SourceProbe(connection, source.without(candidates), places);
    List<ResultColumn> filled = new ArrayList<>();
    if (without.search(otherDomains).isPresent()) {
      for (ResultColumn column : candidates) {
        if (contents(column).get(0).get(0) != null) {
          filled.add(column);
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
      List<@Nullable Object> base, int column, List<? extends @Nullable Object> cells)
      throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Object cell : cells) {
      rows.add(new ArrayList<>(base));
      rows.get(rows.size() - 1).set(column, cell);
    }
    List<@Nullable Object> stored = new ArrayList<>();
    if (store(rows)) {
      for (List<@Nullable Object> row : contents(source.columns().get(column))) {
        stored.add(row.get(0));
      }
    }
    return stored;
  }

  private List<List<@Nullable Object>> contents(ResultColumn column) throws SQLException {
    return source.name().read(connection).select(List.of(column)).rows();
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
    source.emptying().run(connection);
    try {
      return source.insertion(changes).run(connection);
    } catch (SQLException e) {
      if (!isRefusal(e)) {
        throw e;
      }
      refusal = String.valueOf(e.getMessage());
      return false;
    }
  }
}
