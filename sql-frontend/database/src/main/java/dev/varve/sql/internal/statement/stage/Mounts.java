package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.FILE_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.catalog.stage.MountedFolder;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.catalog.stage.StagedFiles;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.StageLocation;
import dev.varve.sql.internal.syntax.statement.Staging;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Local folders that stand in for cloud storage. A folder is only read: its new and changed files
 * are copied in whenever its URL is used, and REMOVE, PURGE and unloading change just the copies.
 */
final class Mounts {
  private Mounts() {}

  static Output mount(Staging.Mount mount, StatementContext context) {
    String url = url(mount.location(), context);
    FileAccess access = context.session().files();
    Path folder = access.resolve(mount.folder()).toAbsolutePath().normalize();
    if (!Files.isDirectory(folder)) {
      throw FILE_ERROR.error("Cannot mount %s: it is no folder.", mount.folder());
    }
    MountedFolder old = context.editor().latestLoading().mounts().get(url);
    // The files of a folder that was mounted here before count as changed or gone.
    Map<String, String> copied =
        old == null ? Map.of() : Maps.transformValues(old.copied(), stamp -> "");
    copyIn(old, new MountedFolder(url, folder, access, copied), context);
    return Output.DONE;
  }

  static Output unmount(Staging.Unmount unmount, StatementContext context) {
    String url = url(unmount.location(), context);
    MountedFolder mount = context.editor().latestLoading().mounts().get(url);
    if (mount == null) {
      throw UNKNOWN_OBJECT
          .error("No folder is mounted at %s.", url)
          .at(unmount.location().position());
    }
    context
        .editor()
        .amendLoading(
            state ->
                state
                    .withFiles(without(state.files(), mount.copied().keySet()))
                    .withMounts(state.mounts().minus(url)));
    return Output.DONE;
  }

  private static String url(StageLocation location, StatementContext context) {
    StagePlace place = StagePlace.find(location, context);
    if (!place.isExternal()) {
      throw INVALID_ARGUMENT
          .error("A folder is mounted at a URL or an external stage. PUT fills an internal one.")
          .at(location.position());
    }
    return place.keyOf("");
  }

  /** Brings up to date the folders that may hold files with this prefix. */
  static void refresh(String prefix, StatementContext context) {
    for (MountedFolder mount : context.editor().latestLoading().mounts().values()) {
      if (mount.url().startsWith(prefix) || prefix.startsWith(mount.url())) {
        copyIn(mount, mount, context);
      }
    }
  }

  /** Replaces a mount by an up-to-date one, unless another session has done so meanwhile. */
  private static void copyIn(
      @Nullable MountedFolder old, MountedFolder mount, StatementContext context) {
    Map<String, String> stamps = new HashMap<>();
    List<StagedFile> changed = new ArrayList<>();
    for (Path file :
        LocalFiles.below(mount.folder(), Integer.MAX_VALUE, mount.access(), any -> true)) {
      context.environment().checkInterrupted();
      String key =
          mount.url() + mount.folder().relativize(file).toString().replace(File.separatorChar, '/');
      stamps.put(key, LocalFiles.stamp(file));
      if (!Objects.equals(stamps.get(key), mount.copied().get(key))) {
        changed.add(
            StagePlace.newFile(StagedFile.ACCOUNT, key, LocalFiles.read(file), context.now()));
      }
    }
    MountedFolder next =
        new MountedFolder(mount.url(), mount.folder(), mount.access(), Map.copyOf(stamps));
    if (next.equals(old)) {
      return;
    }
    Set<String> gone = Sets.difference(mount.copied().keySet(), stamps.keySet());
    context
        .editor()
        .amendLoading(
            state ->
                Objects.equals(state.mounts().get(mount.url()), old)
                    ? state
                        .withFiles(without(state.files(), gone).plus(changed))
                        .withMounts(state.mounts().plus(mount.url(), next))
                    : state);
  }

  private static StagedFiles without(StagedFiles files, Set<String> keys) {
    return files.minus(
        keys.stream().flatMap(key -> files.find(StagedFile.ACCOUNT, key).stream()).toList());
  }
}
