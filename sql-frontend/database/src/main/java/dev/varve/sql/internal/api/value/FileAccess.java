package dev.varve.sql.internal.api.value;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.FILE_ERROR;

import dev.varve.sql.internal.error.SqlError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;

/** Which of the machine's files a session's SQL may read and write. */
public final class FileAccess {
  /** Any file. A relative path starts at the working directory. */
  public static final FileAccess ANY = new FileAccess(Path::of);

  public static final FileAccess NONE = new FileAccess(FileAccess::refuse);

  private final Function<String, Path> resolver;

  private FileAccess(Function<String, Path> resolver) {
    this.resolver = resolver;
  }

  /** The files in and below an existing folder, at which a relative path starts. */
  public static FileAccess within(Path folder) throws IOException {
    Path real = folder.toRealPath();
    return new FileAccess(path -> confine(real, path));
  }

  /** Whatever is current at each use. Narrowing it also narrows the tasks that a session made. */
  public static FileAccess following(Supplier<FileAccess> current) {
    return new FileAccess(path -> current.get().resolve(path));
  }

  /** The file, existing or not, that a path in SQL means. Fails if it is out of bounds. */
  public Path resolve(String path) {
    try {
      return resolver.apply(path);
    } catch (InvalidPathException e) {
      throw FILE_ERROR.error("'%s' is not a path: %s.", path, e.getReason()).causedBy(e);
    }
  }

  private static Path refuse(String path) {
    throw ACCESS_DENIED.error(
        "This session may not use files. Name a folder for them when starting the server.");
  }

  /** Follows the links in the part of the path that exists, since one may lead out. */
  private static Path confine(Path folder, String path) {
    Path file = folder.resolve(path).normalize();
    if (!file.startsWith(folder)) {
      throw outside(path);
    }
    Path existing = file;
    while (existing.getParent() != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = existing.getParent();
    }
    try {
      if (!existing.toRealPath().startsWith(folder)) {
        throw outside(path);
      }
    } catch (IOException e) {
      throw outside(path).causedBy(e);
    }
    return file;
  }

  private static SqlError outside(String path) {
    return ACCESS_DENIED.error("'%s' is outside the folder that this session may use.", path);
  }
}
