package dev.varve.engine;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Counts the commits of a {@link History}, and keeps what the latest ones did to its versions. A
 * commit here is often one observation, so it keeps images, which are far smaller than the chunk
 * that a retained state would hold on to.
 */
final class CommitLog<V> {
  private final long retained;
  private long last;

  /** In order of commit. Those before {@link #first} have expired, and are removed in bulk. */
  private final List<VersionEdit<V>> edits = new ArrayList<>();

  private int first;

  CommitLog(long retained) {
    this.retained = retained;
  }

  boolean keepsEdits() {
    return retained > 0;
  }

  long last() {
    return last;
  }

  /** Counts a commit whose edits need not be kept. */
  void commit() {
    last++;
  }

  void commit(List<VersionEdit<V>> made) {
    last++;
    edits.addAll(made);
    while (first < edits.size() && edits.get(first).commit() <= oldest()) {
      first++;
    }
    if (first > edits.size() / 2) {
      edits.subList(0, first).clear();
      first = 0;
    }
  }

  /** The fewest edits that lead from one commit to another, by key number and start. */
  List<VersionEdit<V>> net(long from, long to) {
    requireRetained(from);
    requireRetained(to);
    checkArgument(from <= to, "Commit %s comes after commit %s", from, to);
    Map<VersionEdit<V>, VersionEdit<V>> byIdentity =
        new TreeMap<>(
            Comparator.<VersionEdit<V>>comparingInt(VersionEdit::key)
                .thenComparingLong(VersionEdit::from));
    for (VersionEdit<V> edit : edits.subList(after(from), after(to))) {
      byIdentity.merge(edit, edit, VersionEdit::then);
    }
    return byIdentity.values().stream().filter(VersionEdit::differs).toList();
  }

  private long oldest() {
    return Math.max(0, last - retained);
  }

  private void requireRetained(long commit) {
    checkArgument(
        commit >= 0 && commit <= last, "There is no commit %s: the last is %s", commit, last);
    checkArgument(
        commit >= oldest(),
        "Commit %s is no longer retained: the oldest is %s. Build the history with retainCommits.",
        commit,
        oldest());
  }

  /** The position of the first edit of any later commit. */
  private int after(long commit) {
    VersionEdit<V> probe = new VersionEdit<>(commit, 0, 0, 0, null, 0, null);
    // Never equal, so the search ends at the point of insertion.
    return ~Collections.binarySearch(
        edits, probe, (edit, wanted) -> edit.commit() <= wanted.commit() ? -1 : 1);
  }
}
