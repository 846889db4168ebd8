package dev.varve.sql.internal.statement.stage.load;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.stage.FileLoad;
import dev.varve.sql.internal.catalog.stage.FileLoad.Rejection;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedRecord;
import dev.varve.sql.internal.file.staged.StagedRecords;
import dev.varve.sql.internal.file.staged.StagedType;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.stage.InferredColumns;
import dev.varve.sql.internal.statement.stage.StageOptions;
import dev.varve.sql.internal.statement.stage.StagePlace;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A COPY from a stage that is checked and ready. It loads files one by one, for a client or a pipe.
 */
public final class FileLoader {
  private static final int CHUNK = 8192;
  private static final ImmutableList<String> OPTIONS =
      ImmutableList.of(
          "FILES",
          "PATTERN",
          "FILE_FORMAT",
          "VALIDATION_MODE",
          "STORAGE_INTEGRATION",
          "ENFORCE_LENGTH",
          "FORCE",
          "INCLUDE_METADATA",
          "LOAD_UNCERTAIN_FILES",
          "MATCH_BY_COLUMN_NAME",
          "ON_ERROR",
          "PURGE",
          "RETURN_FAILED_ONLY",
          "SIZE_LIMIT",
          "TRUNCATECOLUMNS");

  private final StatementContext context;
  private final @Nullable Long pipe;
  private final TableWriter writer;
  private final StagePlace place;
  private final Options options;
  private final StagedFormat format;
  private final OnError onError;
  private final Copy.FromStage copy;
  private RowMapping mapping;

  /** The rows that fit, and those that do not, of one file. */
  record Parsed(List<RowBatch> rows, List<Rejection> rejections, boolean whole) {}

  /**
   * Checks a COPY against the catalog.
   *
   * @param pipe the id of the pipe that holds it, if one does
   */
  public FileLoader(Copy.FromStage copy, @Nullable Long pipe, StatementContext context) {
    this.context = context;
    this.copy = copy;
    this.pipe = pipe;
    this.writer = context.inserter(copy.table());
    this.place = StagePlace.of(copy.location(), context);
    this.options =
        KeptOptions.change(
            place.copyOptions(), flat(StageOptions.bind(copy.options(), context)), List.of());
    options.allowOnly(OPTIONS, "COPY INTO a table from a stage");
    place.checkIntegration(options);
    this.format = place.format(options);
    OnError fallback =
        new OnError(pipe == null ? OnError.Action.ABORT_STATEMENT : OnError.Action.SKIP_FILE, 1);
    this.onError =
        options
            .find("ON_ERROR")
            .map(OnError::of)
            .filter(one -> pipe == null || !one.aborts())
            .orElse(fallback);
    this.mapping = new RowMapping(copy, options, place, writer.table(), format, context);
  }

  /** With those in COPY_OPTIONS = (...) beside the others. */
  private static Options flat(Options options) {
    Options inner = options.find("COPY_OPTIONS").map(Option::nested).orElse(Options.NONE);
    return KeptOptions.change(options, inner, List.of("COPY_OPTIONS"));
  }

  public StagePlace place() {
    return place;
  }

  /** The statement's options over the stage's. */
  public Options options() {
    return options;
  }

  public SchemaObject<TableDefinition> table() {
    return writer.table();
  }

  OnError onError() {
    return onError;
  }

  List<Field> fields() {
    return Lists.transform(mapping.targets(), column -> new Field(column.name(), column.type()));
  }

  /** Inserts as much of a file as ON_ERROR allows, and notes that in the load history. */
  @CanIgnoreReturnValue
  public FileLoad load(StagedFile file) {
    evolve(file);
    Parsed parsed = parse(file, Integer.MAX_VALUE, onError.aborts());
    int good = parsed.rows().stream().mapToInt(RowBatch::size).sum();
    int bad = parsed.rejections().size();
    boolean fails = !parsed.whole() || bad >= onError.errorLimit(good + bad);
    if (!fails && good > 0) {
      List<TableColumn> all = writer.definition().columns();
      int[] indexes = mapping.targets().stream().mapToInt(all::indexOf).toArray();
      try {
        writer.insert(writer.complete(indexes, RowBatch.concat(indexes.length, parsed.rows())));
      } catch (SqlError e) {
        throw e.inside(place.name(file.key()));
      }
    }
    return record(file, parsed.whole() ? good + bad : 0, fails ? 0 : good, parsed.rejections());
  }

  private void evolve(StagedFile file) {
    Optional<Option> matching = RowMapping.matching(options);
    if (matching.isEmpty() || !SchemaEvolution.isEnabled(writer.definition())) {
      return;
    }
    List<Field> found;
    try {
      found =
          InferredColumns.of(
              format.read(place.name(file.key()), file.bytes()),
              format,
              context.environment()::checkInterrupted);
    } catch (SqlError e) {
      if (e.code() == BAD_FILE) {
        return; // The load meets the same fault, and deals with it as ON_ERROR says.
      }
      throw e;
    }
    if (SchemaEvolution.fit(table(), found, RowMapping.isCaseSensitive(matching.get()), context)) {
      mapping = new RowMapping(copy, options, place, table(), format, context);
    }
  }

  /** Notes that a file could not be loaded at all. */
  public FileLoad recordFailure(StagedFile file, SqlError error) {
    return record(file, 0, 0, List.of(whole(error)));
  }

  @CanIgnoreReturnValue
  private FileLoad record(StagedFile file, int parsed, int loaded, List<Rejection> rejections) {
    FileLoad load = outcome(file, parsed, loaded, rejections);
    long table = table().id();
    context
        .editor()
        .editLoading(state -> state.withHistory(table, history -> history.listing(load)));
    // A COPY tries a failed file again. A pipe does not.
    if (pipe != null || load.status() != FileLoad.Status.LOAD_FAILED) {
      long owner = pipe == null ? table : pipe;
      context
          .editor()
          .editLoading(state -> state.withHistory(owner, history -> history.marking(load)));
    }
    return load;
  }

  FileLoad outcome(StagedFile file, int parsed, int loaded, List<Rejection> rejections) {
    FileLoad.Status status =
        rejections.isEmpty()
            ? FileLoad.Status.LOADED
            : loaded > 0 ? FileLoad.Status.PARTIALLY_LOADED : FileLoad.Status.LOAD_FAILED;
    return new FileLoad(
        file.id(),
        file.md5(),
        place.location(),
        place.path(file.key()),
        file.size(),
        context.now(),
        context.queryId(),
        pipe,
        status,
        parsed,
        loaded,
        onError.errorLimit(parsed),
        List.copyOf(rejections));
  }

  /**
   * Reads and converts up to so many records.
   *
   * @param strict whether the first fault is thrown
   */
  Parsed parse(StagedFile file, int limit, boolean strict) {
    Parsed parsed = new Parsed(new ArrayList<>(), new ArrayList<>(), true);
    try {
      StagedRecords content = format.read(place.name(file.key()), file.bytes());
      List<String> header = Lists.transform(content.columns(), column -> column.field().name());
      Iterator<List<StagedRecord>> chunks =
          Iterators.partition(Iterators.limit(content.records(), limit), CHUNK);
      int width = 0;
      while (chunks.hasNext()) {
        List<StagedRecord> records = chunks.next();
        width = width == 0 ? records.get(0).fields().size() : width;
        sift(new RowMapping.Chunk(file, header, width, records), parsed, strict);
      }
      return parsed;
    } catch (SqlError e) {
      if (strict || e.code() != BAD_FILE) {
        throw e;
      }
      return new Parsed(List.of(), List.of(whole(e)), false);
    }
  }

  private static Rejection whole(SqlError error) {
    return new Rejection(error.code(), error.detail(), 0, 0, null, "");
  }

  /** Converts records together, and halves those that fail until each fault has its record. */
  private void sift(RowMapping.Chunk chunk, Parsed parsed, boolean strict) {
    context.environment().checkInterrupted();
    List<StagedRecord> records = chunk.records();
    try {
      parsed.rows().add(mapping.apply(chunk));
    } catch (RowMapping.Misfit misfit) {
      StagedRecord first = records.get(0);
      if (records.size() > 1) {
        for (List<StagedRecord> half : Lists.partition(records, (records.size() + 1) / 2)) {
          sift(
              new RowMapping.Chunk(chunk.file(), chunk.header(), chunk.width(), half),
              parsed,
              strict);
        }
      } else if (strict) {
        throw misfit.code.error(
            "%s, %s %d%s: %s",
            place.name(chunk.file().key()),
            format.type() == StagedType.PARQUET ? "row" : "line",
            first.line(),
            misfit.column == null ? "" : ", column " + misfit.column,
            misfit.detail);
      } else {
        parsed
            .rejections()
            .add(
                new Rejection(
                    misfit.code,
                    misfit.detail,
                    first.number(),
                    first.line(),
                    misfit.column,
                    first.text().toString()));
      }
    }
  }
}
