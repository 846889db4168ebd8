package dev.varve.engine.internal.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** A directory that keeps every table, each for a day unless told otherwise. */
public record Claims(PMap<Table, Directory.Claim> byTable) implements Directory<Claims> {
  public static final Claims DEFAULT = new Claims(HashTreePMap.empty());

  Claims with(Table table, Duration retention, long pinnedFrom) {
    return new Claims(byTable.plus(table, new Claim(retention, pinnedFrom)));
  }

  @Override
  public Optional<Claim> claim(Table table, Instant now) {
    return Optional.of(byTable.getOrDefault(table, new Claim(Duration.ofDays(1), Long.MAX_VALUE)));
  }

  @Override
  public Collection<Table> released() {
    return List.of();
  }

  @Override
  public Claims withoutReleased() {
    return this;
  }
}
