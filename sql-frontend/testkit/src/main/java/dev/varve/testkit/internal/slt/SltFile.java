package dev.varve.testkit.internal.slt;

import dev.varve.sql.internal.file.InputFile;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A well-formed test file. */
public final class SltFile {
  /**
   * How a file fared.
   *
   * @param failures a message for each record that did not hold
   */
  public record Result(String name, int records, List<String> failures, Duration time) {}

  private final String name;
  private final List<SltRecord> records;

  public SltFile(String name, String text) {
    this.name = name;
    this.records = new SltParser(name).parse(text);
  }

  public static SltFile read(Path path) {
    return new SltFile(path.toString(), InputFile.of(path).text());
  }

  /** The file itself, or the test files anywhere under a folder, in the order of their names. */
  public static List<Path> find(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files =
          tree.filter(file -> file.toString().endsWith(".slt") && Files.isRegularFile(file))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new InvalidInput("There are no .slt files under " + path + ".");
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      throw new InvalidInput("Cannot list the files under " + path + ": " + e.getMessage(), e);
    }
  }

  /** Runs every record on one fresh database, also those after a failure. */
  public Result run() {
    return run(Step::of);
  }

  /** Runs it, given what the body of each step record stands for. */
  public Result run(Function<SqlScript, Step> steps) {
    long start = System.nanoTime();
    List<String> failures = new ArrayList<>();
    SltChecker checker = new SltChecker(name, ScratchDatabase.open(null), steps);
    records.forEach(record -> checker.check(record).ifPresent(failures::add));
    return new Result(name, records.size(), failures, Duration.ofNanos(System.nanoTime() - start));
  }
}
