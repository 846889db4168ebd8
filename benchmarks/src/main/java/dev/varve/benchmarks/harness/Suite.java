package dev.varve.benchmarks.harness;

import java.util.List;

/** A family of benchmarks. */
public interface Suite {
  /** Everything, at full size, against the project's goals. */
  List<Matchup> full();

  /** The hot paths, at a size that takes seconds, against limits that noise does not reach. */
  List<Matchup> guard();
}
