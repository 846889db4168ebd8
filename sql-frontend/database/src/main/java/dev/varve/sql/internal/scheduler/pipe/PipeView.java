package dev.varve.sql.internal.scheduler.pipe;

import com.google.common.base.CharMatcher;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.catalog.stage.StagedFiles;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.statement.stage.FilePattern;
import dev.varve.sql.internal.statement.stage.StagePlace;
import dev.varve.sql.internal.statement.stage.load.FileLoader;
import java.util.List;
import java.util.stream.Stream;

/** A pipe's COPY, checked against today's catalog, and the files that it stands for. */
final class PipeView {
  private final SchemaObject<Pipe> pipe;
  private final StatementContext context;
  private final FileLoader loader;
  private final FilePattern pattern;

  /** Names in the COPY are completed by the pipe's schema. */
  PipeView(SchemaObject<Pipe> pipe, StatementContext context) {
    this.pipe = pipe;
    this.context = context;
    this.loader = new FileLoader(pipe.definition().copy(), pipe.id(), context.in(pipe.schema()));
    this.pattern = FilePattern.of(loader.options());
  }

  FileLoader loader() {
    return loader;
  }

  /** The files that the pipe has yet to load. */
  List<StagedFile> pending(StagedFiles all) {
    Pipe definition = pipe.definition();
    StagePlace place = loader.place();
    Stream<StagedFile> queued =
        definition.queue().stream().flatMap(key -> all.find(place.area(), key).stream());
    List<StagedFile> arrived =
        definition.ingestsByItself()
            ? all.since(definition.seen(), place.area(), place.prefix())
            : List.of();
    return Stream.concat(queued, arrived.stream()).distinct().filter(this::isWanted).toList();
  }

  /** Whether the file matches, and the pipe has not met its name lately. */
  boolean isWanted(StagedFile file) {
    return file.key().startsWith(loader.place().prefix())
        && pattern.matches(path(file))
        && !context.catalog().loading().history(pipe.id()).hasMet(file, context.now());
  }

  /** What follows the COPY's location in a file's name. A pipe's PATTERN sees only this. */
  String path(StagedFile file) {
    return CharMatcher.is('/')
        .trimLeadingFrom(file.key().substring(loader.place().prefix().length()));
  }
}
