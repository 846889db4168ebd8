package dev.varve.sql.internal.catalog.stage;

import java.util.List;
import java.util.Optional;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * The files of all stages, by area and key.
 *
 * @param arrivals how many files were ever put. Each has its number, by which a pipe finds new ones
 */
public record StagedFiles(PMap<Long, PSortedMap<String, Arrival>> areas, long arrivals) {
  static final StagedFiles EMPTY = new StagedFiles(HashTreePMap.empty(), 0);

  /** A file, and its place in the order in which files were put. */
  public record Arrival(StagedFile file, long number) {}

  /** The files whose keys start with a prefix, in the order of their keys. */
  public List<StagedFile> list(long area, String prefix) {
    return since(0, area, prefix);
  }

  /** Like {@link #list}, but without the first so many arrivals. */
  public List<StagedFile> since(long arrival, long area, String prefix) {
    return area(area).tailMap(prefix).values().stream()
        .takeWhile(one -> one.file().key().startsWith(prefix))
        .filter(one -> one.number() > arrival)
        .map(Arrival::file)
        .toList();
  }

  public Optional<StagedFile> find(long area, String key) {
    return Optional.ofNullable(area(area).get(key)).map(Arrival::file);
  }

  /** With files added, or in place of those that have their keys. */
  public StagedFiles plus(List<StagedFile> files) {
    StagedFiles next = this;
    for (StagedFile file : files) {
      Arrival arrival = new Arrival(file, next.arrivals + 1);
      next =
          new StagedFiles(
              next.areas.plus(file.area(), next.area(file.area()).plus(file.key(), arrival)),
              arrival.number());
    }
    return next;
  }

  /** Without these files. One that has been replaced meanwhile stays. */
  public StagedFiles minus(List<StagedFile> files) {
    StagedFiles next = this;
    for (StagedFile file : files) {
      if (find(file.area(), file.key()).equals(Optional.of(file))) {
        next =
            new StagedFiles(
                next.areas.plus(file.area(), next.area(file.area()).minus(file.key())), arrivals);
      }
    }
    return next;
  }

  private PSortedMap<String, Arrival> area(long area) {
    return areas.getOrDefault(area, TreePMap.empty());
  }
}
