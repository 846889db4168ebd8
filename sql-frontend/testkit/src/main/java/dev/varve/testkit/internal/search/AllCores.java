package dev.varve.testkit.internal.search;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.stream.Stream;

/** Spreads runs over the cores one by one, since some take far longer than others. */
final class AllCores {
  private AllCores() {}

  /**
   * The results in order. The items are made on this thread, and each is started at once. If some
   * throw, the exception is that of the first.
   */
  static <T, R> List<R> map(Stream<T> items, Function<T, R> work) {
    List<ForkJoinTask<R>> tasks =
        items.map(item -> ForkJoinTask.adapt(() -> work.apply(item)).fork()).toList();
    // The pool takes the oldest tasks, and a thread that waits can take only the newest.
    Lists.reverse(tasks).forEach(ForkJoinTask::quietlyJoin);
    return tasks.stream().map(ForkJoinTask::join).toList();
  }
}
