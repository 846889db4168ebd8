package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.base.CharMatcher;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.catalog.stage.StagedFiles;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.staged.Compression;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.StageSyntax;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.StageLocation;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A location that a statement names, looked up: the files of one area whose keys start with a
 * prefix. It always shows the files as they are now, whatever a transaction has seen.
 */
public final class StagePlace {
  private static final int LONGEST_KEY = 1024;

  private final StatementContext context;
  private final long area;

  /** What the keys of the stage's files start with. */
  private final String root;

  private final String prefix;

  /** What listings put before the path of an internal file. */
  private final String label;

  private final @Nullable StageDefinition stage;

  private StagePlace(
      StatementContext context,
      long area,
      String root,
      String path,
      String label,
      @Nullable StageDefinition stage) {
    this.context = context;
    this.area = area;
    this.root = root;
    this.prefix = path.isEmpty() ? root : asFolder(root) + path;
    this.label = label;
    this.stage = stage;
  }

  /** The place of a location, with any folder that is mounted there brought up to date. */
  public static StagePlace of(StageLocation location, StatementContext context) {
    context.session().noteReadBeyondTables();
    try {
      StagePlace place = find(location, context);
      if (place.isExternal()) {
        Mounts.refresh(place.prefix, context);
      }
      return place;
    } catch (SqlError e) {
      throw e.at(location.position());
    }
  }

  /** The place that a text value such as {@code '@stage/path'} spells. */
  static StagePlace of(Value text, StatementContext context) {
    if (!(text.cell() instanceof String location)) {
      throw INVALID_ARGUMENT.error("A location is text such as '@stage/path', not %s.", text);
    }
    return StageOptions.withoutPlace(
        () -> of(StageSyntax.location(location, Position.START), context));
  }

  static StagePlace find(StageLocation location, StatementContext context) {
    String path = location.path();
    if (location instanceof StageLocation.InNamedStage named) {
      SchemaObject<?> found = context.names().require(ObjectKind.STAGE, named.stage());
      StageDefinition stage = (StageDefinition) found.definition();
      String url = stage.url();
      if (url == null) {
        String label = found.name().last().toLowerCase(Locale.ROOT) + "/";
        return new StagePlace(context, found.id(), "", path, label, stage);
      }
      StagePlace place = new StagePlace(context, StagedFile.ACCOUNT, url, path, "", stage);
      place.checkIntegration(stage.options());
      return place;
    } else if (location instanceof StageLocation.InTableStage table) {
      SchemaObject<?> owner = context.names().require(ObjectKind.TABLE, table.table());
      return new StagePlace(
          context, owner.id(), "", path, "", StageDefinition.ofTable(owner, context));
    } else if (location instanceof StageLocation.InUserStage) {
      String user = "~" + QualifiedName.of(context.session().user()) + "/";
      return new StagePlace(context, StagedFile.ACCOUNT, user, path, "", null);
    } else if (location instanceof StageLocation.InParameter parameter) {
      return of(context.environment().parameter(parameter.index()), context);
    }
    return new StagePlace(context, StagedFile.ACCOUNT, path, "", "", null);
  }

  /** Fails if the options name a STORAGE_INTEGRATION that does not admit this place. */
  public void checkIntegration(Options options) {
    options
        .find("STORAGE_INTEGRATION")
        .ifPresent(one -> Integrations.checkAllows(one, prefix, context));
  }

  public boolean isExternal() {
    return StageSyntax.isCloudUrl(root);
  }

  public long area() {
    return area;
  }

  /** What the keys of the files here start with. */
  public String prefix() {
    return prefix;
  }

  /** The format that a FILE_FORMAT among the options gives, or else the stage's. */
  public StagedFormat format(Options options) {
    return options
        .find("FILE_FORMAT")
        .map(option -> FormatChoice.of(option, null, context))
        .orElse(stage == null ? FormatChoice.DEFAULT : stage.format())
        .resolve(context);
  }

  /** The stage's own COPY_OPTIONS. */
  public Options copyOptions() {
    return stage == null ? Options.NONE : stage.nested("COPY_OPTIONS");
  }

  /** The files here that match any PATTERN among the options, in the order of their names. */
  public List<StagedFile> files(Options options) {
    FilePattern pattern = FilePattern.of(options);
    return all().list(area, prefix).stream()
        .filter(file -> pattern.matches(path(file.key())) || pattern.matches(name(file.key())))
        .toList();
  }

  /** The key of a name in FILES. Only an internal path is taken for a folder without a slash. */
  public String keyInFiles(String name) {
    return isExternal() ? prefix + name : keyOf(name);
  }

  /** The key of a file in this place, taken as a folder. */
  public String keyOf(String name) {
    return asFolder(prefix) + CharMatcher.is('/').trimLeadingFrom(name);
  }

  /** Whether the path is empty or ends in a slash. */
  public boolean isFolder() {
    return prefix.equals(asFolder(prefix)) || (stage != null && prefix.equals(root));
  }

  public Optional<StagedFile> file(String key) {
    return all().find(area, key);
  }

  /** A file's path in its stage or bucket, as METADATA$FILENAME gives it. */
  public String path(String key) {
    return key.substring(location().length() - label.length() + (isExternal() ? 0 : root.length()));
  }

  /** A file's name as LIST gives it. */
  public String name(String key) {
    return location() + path(key);
  }

  /** The stage's name or the bucket's URL, with a slash. User and table stages have none. */
  public String location() {
    return isExternal() ? root.substring(0, root.indexOf('/', root.indexOf("://") + 3) + 1) : label;
  }

  /** Stores files, by their keys, at once and all together. */
  public void store(Map<String, byte[]> contents) {
    List<StagedFile> files = new ArrayList<>();
    contents.forEach((key, bytes) -> files.add(newFile(area, key, bytes, context.now())));
    context.editor().amendLoading(state -> state.withFiles(state.files().plus(files)));
  }

  static StagedFile newFile(long area, String key, byte[] bytes, Instant now) {
    if (key.length() > LONGEST_KEY) {
      throw LIMIT_EXCEEDED.error("The path of a staged file may have %,d characters.", LONGEST_KEY);
    }
    checkSize(key, bytes.length);
    return new StagedFile(area, key, bytes, now);
  }

  static void checkSize(String name, long size) {
    if (size > Compression.MAX_BYTES) {
      throw LIMIT_EXCEEDED.error(
          "%s is larger than the %,d bytes of a staged file. Split it.",
          name, Compression.MAX_BYTES);
    }
  }

  public StagedFiles all() {
    return context.editor().latestLoading().files();
  }

  private static String asFolder(String path) {
    return path.isEmpty() || path.endsWith("/") ? path : path + "/";
  }
}
