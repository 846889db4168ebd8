package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.FILE_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.file.FileErrors;
import dev.varve.sql.internal.file.OutputFile;
import dev.varve.sql.internal.function.scalar.LikePattern;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The machine's side of PUT, GET and MOUNT. Every path passes the session's file access. */
final class LocalFiles {
  private static final int MAX_FILES = 100_000;

  private LocalFiles() {}

  /** The files that a path names, whose last part may hold {@code *} and {@code ?}. */
  static List<Path> matching(String path, FileAccess access) {
    int slash = Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar));
    String name = path.substring(slash + 1);
    if (!name.contains("*") && !name.contains("?")) {
      return List.of(access.resolve(path));
    }
    Path folder = access.resolve(slash < 0 ? "." : path.substring(0, slash + 1));
    LikePattern glob =
        new LikePattern(
            name.replaceAll("[%_\\\\]", "\\\\$0").replace('*', '%').replace('?', '_'), "\\", false);
    List<Path> files =
        below(folder, 1, access, file -> glob.matches(file.getFileName().toString()));
    if (files.isEmpty()) {
      throw FILE_ERROR.error("No file matches %s.", path);
    }
    return files;
  }

  /** The regular files in a folder that pass a test, down to a depth, in order of their paths. */
  static List<Path> below(Path folder, int depth, FileAccess access, Predicate<Path> test) {
    try (Stream<Path> walk = Files.walk(folder.resolve("."), depth)) {
      List<Path> entries = walk.limit(MAX_FILES + 2).toList();
      if (entries.size() > MAX_FILES + 1) {
        throw LIMIT_EXCEEDED.error("%s holds more than %,d files.", folder, MAX_FILES);
      }
      return entries.stream()
          .map(entry -> folder.resolve(entries.get(0).relativize(entry)))
          .filter(entry -> Files.isRegularFile(entry) && test.test(entry))
          .map(file -> access.resolve(file.toString()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw FileErrors.cannot("list " + folder, e);
    } catch (UncheckedIOException e) {
      throw FileErrors.cannot("list " + folder, requireNonNull(e.getCause()));
    }
  }

  static byte[] read(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw new IOException(
            attributes.isDirectory() ? "it is a folder" : "it is no regular file");
      }
      StagePlace.checkSize(file.toString(), attributes.size());
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw FileErrors.cannot("read " + file, e);
    }
  }

  /** Text that changes when the file does. */
  static String stamp(Path file) {
    try {
      return Files.size(file) + " " + Files.getLastModifiedTime(file);
    } catch (IOException e) {
      throw FileErrors.cannot("read " + file, e);
    }
  }

  /** Where a staged file's name leads in a folder. It may not lead out. */
  static Path inFolder(String folder, String name, FileAccess access) {
    Path parent = access.resolve(folder).toAbsolutePath().normalize();
    Path file = access.resolve(folder + "/" + name).toAbsolutePath().normalize();
    if (!parent.equals(file.getParent())) {
      throw FILE_ERROR.error("'%s' cannot be the name of a local file.", name);
    }
    return file;
  }

  static void write(Path file, byte[] bytes) {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
    } catch (IOException e) {
      throw FileErrors.cannot("create " + file.getParent(), e);
    }
    OutputFile.writeBytes(file, out -> out.write(bytes));
  }
}
