package dev.varve.sql.internal.catalog.stage;

import java.util.List;
import java.util.function.UnaryOperator;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * Staged files, load histories, integrations and mounted folders.
 *
 * @param histories by the id of a table or a pipe
 * @param mounts by URL
 */
public record LoadingState(
    StagedFiles files,
    PMap<Long, LoadHistory> histories,
    PSortedMap<String, Integration> integrations,
    PSortedMap<String, MountedFolder> mounts) {

  public static final LoadingState EMPTY =
      new LoadingState(StagedFiles.EMPTY, HashTreePMap.empty(), TreePMap.empty(), TreePMap.empty());

  public LoadHistory history(long owner) {
    return histories.getOrDefault(owner, LoadHistory.EMPTY);
  }

  public LoadingState withFiles(StagedFiles value) {
    return new LoadingState(value, histories, integrations, mounts);
  }

  public LoadingState withHistory(long owner, UnaryOperator<LoadHistory> change) {
    return new LoadingState(
        files, histories.plus(owner, change.apply(history(owner))), integrations, mounts);
  }

  public LoadingState withoutHistory(long owner) {
    return new LoadingState(files, histories.minus(owner), integrations, mounts);
  }

  public LoadingState withIntegrations(PSortedMap<String, Integration> value) {
    return new LoadingState(files, histories, value, mounts);
  }

  public LoadingState withMounts(PSortedMap<String, MountedFolder> value) {
    return new LoadingState(files, histories, integrations, value);
  }

  /** Without the files and histories of the objects, by id, that are gone for good. */
  public LoadingState without(List<Long> gone) {
    StagedFiles rest = new StagedFiles(files.areas().minusAll(gone), files.arrivals());
    return new LoadingState(rest, histories.minusAll(gone), integrations, mounts);
  }
}
