package dev.varve.engine.model;

import java.util.List;
import java.util.Map;

/** One statement. */
sealed interface Step {
  /** Throws {@link Subject.Refused} on a conflict. */
  void run(Subject subject);

  record Changes(List<Fact> facts) implements Step {
    @Override
    public void run(Subject subject) {
      subject.apply(facts);
    }
  }

  record Snapshot(long at, Map<Integer, Item> contents) implements Step {
    @Override
    public void run(Subject subject) {
      subject.applySnapshot(at, contents);
    }
  }

  record Put(int key, long from, long to, Item item) implements Step {
    @Override
    public void run(Subject subject) {
      subject.put(key, from, to, item);
    }
  }

  record SetTier(int key, long from, long to, String tier) implements Step {
    @Override
    public void run(Subject subject) {
      subject.update(key, from, to, item -> new Item(tier, item.note()));
    }
  }

  record Remove(int key, long from, long to) implements Step {
    @Override
    public void run(Subject subject) {
      subject.remove(key, from, to);
    }
  }

  default boolean isDirect() {
    return !(this instanceof Changes || this instanceof Snapshot);
  }

  /** Tells whether the step was accepted. */
  default boolean tryOn(Subject subject) {
    try {
      run(subject);
      return true;
    } catch (Subject.Refused refused) {
      return false;
    }
  }
}
