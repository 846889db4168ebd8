package dev.varve.sql.internal.scheduler.pipe;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.statement.stage.StageOptions;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.List;
import java.util.Set;

/**
 * A pipe. The files that wait for it are those in its queue and, with AUTO_INGEST, those that have
 * arrived since it last looked.
 *
 * @param text the COPY as it was written
 * @param seen how many arrivals of staged files it has looked at
 * @param queue the keys of files that REFRESH has sent
 * @param isClone whether it was cloned, and has not been resumed since
 */
record Pipe(
    Copy.FromStage copy,
    String text,
    Options options,
    long seen,
    Set<String> queue,
    boolean isClone)
    implements Definition {

  static final String PAUSED = "PIPE_EXECUTION_PAUSED";

  @Override
  public ObjectKind kind() {
    return ObjectKind.PIPE;
  }

  @Override
  public Pipe cloned(Cloning cloning) {
    return new Pipe(copy, text, options, seen, Set.of(), true);
  }

  boolean ingestsByItself() {
    return StageOptions.isSet(options, "AUTO_INGEST");
  }

  boolean isRunning() {
    return !isClone && !StageOptions.isSet(options, PAUSED);
  }

  Pipe sent(List<StagedFile> files) {
    Set<String> all =
        ImmutableSet.<String>builder()
            .addAll(queue)
            .addAll(Lists.transform(files, StagedFile::key))
            .build();
    return new Pipe(copy, text, options, seen, all, isClone);
  }

  /** After it has dealt with some of its queue, and with so many arrivals. */
  Pipe caughtUp(Set<String> done, long arrivals) {
    return new Pipe(
        copy,
        text,
        options,
        Math.max(seen, arrivals),
        Sets.difference(queue, done).immutableCopy(),
        isClone);
  }
}
