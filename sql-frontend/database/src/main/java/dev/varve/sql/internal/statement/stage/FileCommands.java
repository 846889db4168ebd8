package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.file.parquet.ParquetFile;
import dev.varve.sql.internal.file.staged.Compression;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Staging;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** LIST, REMOVE, PUT and GET. When one is only described, it touches no file. */
final class FileCommands {
  private static final DateTimeFormatter MODIFIED =
      DateTimeFormatter.RFC_1123_DATE_TIME.withZone(ZoneOffset.UTC);

  private record Upload(
      String source,
      String target,
      int sourceSize,
      int targetSize,
      Compression before,
      Compression after,
      boolean skipped) {}

  private FileCommands() {}

  static Output list(Staging.ListFiles list, StatementContext context) {
    StagePlace place = StagePlace.of(list.location(), context);
    return new ListingColumns<StagedFile>()
        .text("name", file -> place.name(file.key()))
        .number("size", StagedFile::size)
        .text("md5", StagedFile::md5)
        .text("last_modified", file -> MODIFIED.format(file.modified()))
        .of(place.files(options(list.options(), "LIST", context, "PATTERN")));
  }

  static Output remove(Staging.RemoveFiles remove, StatementContext context) {
    StagePlace place = StagePlace.of(remove.location(), context);
    List<StagedFile> files = place.files(options(remove.options(), "REMOVE", context, "PATTERN"));
    if (!context.isRehearsal()) {
      context.editor().amendLoading(state -> state.withFiles(state.files().minus(files)));
    }
    return new ListingColumns<StagedFile>()
        .text("name", file -> place.name(file.key()))
        .text("result", file -> "removed")
        .of(files);
  }

  static Output put(Staging.Put put, StatementContext context) {
    StagePlace place = StagePlace.of(put.location(), context);
    PutOptions options = PutOptions.of(put, context);
    List<Upload> uploads = new ArrayList<>();
    Map<String, byte[]> contents = new LinkedHashMap<>();
    FileAccess access = context.session().files();
    for (Path file :
        context.isRehearsal() ? List.<Path>of() : LocalFiles.matching(put.files(), access)) {
      context.environment().checkInterrupted();
      String name = file.getFileName().toString();
      byte[] bytes = LocalFiles.read(file);
      Compression before = options.declared().orElse(Compression.detect(name, bytes));
      boolean packs =
          options.compresses() && before == Compression.NONE && !ParquetFile.isParquet(bytes);
      String target = packs ? name + Compression.GZIP.extension() : name;
      byte[] stored = packs ? Compression.GZIP.pack(bytes) : bytes;
      boolean skipped = !options.overwrites() && place.file(place.keyOf(target)).isPresent();
      if (!skipped) {
        contents.put(place.keyOf(target), stored);
      }
      uploads.add(
          new Upload(
              name,
              target,
              bytes.length,
              skipped ? 0 : stored.length,
              before,
              packs ? Compression.GZIP : before,
              skipped));
    }
    place.store(contents);
    return new ListingColumns<Upload>()
        .text("source", Upload::source)
        .text("target", Upload::target)
        .number("source_size", Upload::sourceSize)
        .number("target_size", Upload::targetSize)
        .text("source_compression", one -> one.before().name())
        .text("target_compression", one -> one.after().name())
        .text("status", one -> one.skipped() ? "SKIPPED" : "UPLOADED")
        .text("message", one -> "")
        .of(uploads);
  }

  static Output get(Staging.Get get, StatementContext context) {
    StagePlace place = StagePlace.of(get.location(), context);
    List<StagedFile> files = filesToGet(get, place, context);
    Map<Path, StagedFile> targets = new LinkedHashMap<>();
    for (StagedFile file : context.isRehearsal() ? List.<StagedFile>of() : files) {
      StagedFile clash =
          targets.put(
              LocalFiles.inFolder(get.folder(), baseName(file), context.session().files()), file);
      if (clash != null) {
        throw INVALID_ARGUMENT.error(
            "%s and %s would be the same local file, as GET keeps no folders. Get each by its path.",
            place.name(clash.key()), place.name(file.key()));
      }
    }
    targets.forEach((path, file) -> LocalFiles.write(path, file.bytes()));
    return new ListingColumns<StagedFile>()
        .text("file", FileCommands::baseName)
        .number("size", StagedFile::size)
        .text("status", file -> "DOWNLOADED")
        .text("message", file -> "")
        .of(targets.values());
  }

  static List<StagedFile> filesToGet(Staging.Get get, StagePlace place, StatementContext context) {
    return place.files(options(get.options(), "GET", context, "PARALLEL", "PATTERN"));
  }

  private static String baseName(StagedFile file) {
    return file.key().substring(file.key().lastIndexOf('/') + 1);
  }

  static Options options(
      Options written, String statement, StatementContext context, String... known) {
    written.allowOnly(List.of(known), statement);
    Options options = StageOptions.bind(written, context);
    Optional<Option> threads = options.find("PARALLEL");
    if (threads.isPresent() && (threads.get().integer() < 1 || threads.get().integer() > 99)) {
      throw threads.get().mustBe("1 to 99");
    }
    return options;
  }
}
