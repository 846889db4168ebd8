package dev.varve.sql.internal.statement.stage.load;

import static dev.varve.sql.internal.error.ErrorCode.FILE_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.stage.FileLoad;
import dev.varve.sql.internal.catalog.stage.LoadHistory;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.stage.StageOptions;
import dev.varve.sql.internal.statement.stage.StagePlace;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.type.Field;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** COPY INTO a table from a stage: chooses the files, and loads or validates them. */
final class CopyFromStage implements Command<Copy.FromStage> {
  private static final int MAX_NAMED_FILES = 1000;
  private static final Pattern RETURN_ROWS =
      Pattern.compile("RETURN_([0-9]{1,9})_ROWS", Pattern.CASE_INSENSITIVE);

  @Override
  public Output run(Copy.FromStage copy, StatementContext context) {
    FileLoader loader = new FileLoader(copy, null, context);
    Options options = loader.options();
    Optional<Option> validation = options.find("VALIDATION_MODE");
    if (validation.isPresent()) {
      if (!copy.transform().isEmpty() || RowMapping.matching(options).isPresent()) {
        throw validation
            .get()
            .mustBe("left out of a COPY that has a SELECT or MATCH_BY_COLUMN_NAME");
      }
      return validate(validation.get(), loader, context);
    }
    boolean force = StageOptions.isSet(options, "FORCE");
    boolean purge = StageOptions.isSet(options, "PURGE");
    boolean failedOnly = StageOptions.isSet(options, "RETURN_FAILED_ONLY");
    List<FileLoad> loads = new ArrayList<>();
    List<StagedFile> files = choose(loader, force, loads, context);
    if (context.isRehearsal()) {
      return LoadListings.result(List.of());
    }
    if (!force) {
      refuseConcurrentLoad(files, loader.table(), context);
    }
    for (StagedFile file : files) {
      FileLoad load = loader.load(file);
      loads.add(load);
      if (purge && load.status() != FileLoad.Status.LOAD_FAILED) {
        context.editor().editLoading(state -> state.withFiles(state.files().minus(List.of(file))));
      }
    }
    if (loads.isEmpty()) {
      return Output.status("Copy executed with 0 files processed.");
    }
    for (FileLoad load : loads) {
      if (load.status() != FileLoad.Status.LOADED) {
        context.warn(
            String.format(
                Locale.ROOT,
                "%s%s: loaded %d of %d rows. %s",
                load.location(),
                load.path(),
                load.rowsLoaded(),
                load.rowsParsed(),
                load.first(FileLoad.Rejection::message)));
      }
    }
    long count = loads.stream().mapToLong(FileLoad::rowsLoaded).sum();
    loads.removeIf(load -> failedOnly && load.status() == FileLoad.Status.LOADED);
    return LoadListings.result(loads).withUpdateCount(count);
  }

  @Override
  public List<Field> describe(Copy.FromStage copy, StatementContext context) {
    return run(copy, context).fields();
  }

  /**
   * The files to read, in order.
   *
   * @param missing takes the failures of names in FILES that ON_ERROR lets pass
   */
  private static List<StagedFile> choose(
      FileLoader loader, boolean force, List<FileLoad> missing, StatementContext context) {
    Options options = loader.options();
    Optional<Option> names = options.find("FILES");
    List<StagedFile> candidates =
        names.isPresent()
            ? named(names.get(), loader, missing, context)
            : loader.place().files(options);
    LoadHistory history = context.catalog().loading().history(loader.table().id());
    boolean uncertain = StageOptions.isSet(options, "LOAD_UNCERTAIN_FILES");
    long room = options.find("SIZE_LIMIT").map(Option::integer).orElse(Long.MAX_VALUE);
    List<StagedFile> files = new ArrayList<>();
    for (StagedFile file : candidates) {
      boolean isNew =
          !history.hasLoaded(file, context.now())
              && (uncertain || !history.isUncertain(file, context.now()));
      if ((force || isNew) && (room >= 0 || files.isEmpty())) {
        files.add(file);
        room -= file.size();
      }
    }
    return files;
  }

  private static List<StagedFile> named(
      Option names, FileLoader loader, List<FileLoad> missing, StatementContext context) {
    if (names.texts().size() > MAX_NAMED_FILES) {
      throw names.mustBe("at most " + MAX_NAMED_FILES + " names");
    }
    StagePlace place = loader.place();
    List<StagedFile> files = new ArrayList<>();
    for (String key : new LinkedHashSet<>(Lists.transform(names.texts(), place::keyInFiles))) {
      Optional<StagedFile> file = place.file(key);
      String why =
          "Remote file '"
              + place.name(key)
              + "' was not found. LIST shows the names of staged files.";
      if (file.isPresent()) {
        files.add(file.get());
      } else if (loader.onError().aborts() && !context.isRehearsal()) {
        throw FILE_ERROR.error("%s", why).at(names.position());
      } else {
        StagedFile absent = new StagedFile(place.area(), key, new byte[0], context.now());
        missing.add(
            loader.outcome(
                absent, 0, 0, List.of(new FileLoad.Rejection(FILE_ERROR, why, 0, 0, null, ""))));
      }
    }
    return files;
  }

  /** Loads take no lock, so of two that load one file at the same time, the later commit fails. */
  private static void refuseConcurrentLoad(
      List<StagedFile> files, SchemaObject<?> table, StatementContext context) {
    Instant now = context.now();
    context
        .editor()
        .editLoading(
            state -> {
              if (files.stream().anyMatch(file -> state.history(table.id()).hasLoaded(file, now))) {
                throw INVALID_STATE.error(
                    "Another transaction has loaded one of the same files into %s meanwhile. Roll"
                        + " back, and run the COPY again.",
                    table);
              }
              return state;
            });
  }

  private static Output validate(Option mode, FileLoader loader, StatementContext context) {
    Matcher rows = RETURN_ROWS.matcher(mode.text());
    boolean all =
        !rows.matches()
            && mode.oneOf("RETURN_ERRORS", "RETURN_ALL_ERRORS", "RETURN_<n>_ROWS")
                .equals("RETURN_ALL_ERRORS");
    List<FileLoad> loads = new ArrayList<>();
    List<StagedFile> chosen =
        choose(loader, all || StageOptions.isSet(loader.options(), "FORCE"), loads, context);
    List<StagedFile> files = context.isRehearsal() ? List.of() : chosen;
    if (!rows.matches()) {
      for (StagedFile file : files) {
        loads.add(
            loader.outcome(file, 0, 0, loader.parse(file, Integer.MAX_VALUE, false).rejections()));
      }
      return LoadListings.rejections(loads);
    }
    int wanted = Integer.parseInt(rows.group(1));
    List<RowBatch> parts = new ArrayList<>();
    for (StagedFile file : files) {
      List<RowBatch> read = wanted == 0 ? List.of() : loader.parse(file, wanted, true).rows();
      parts.addAll(read);
      wanted -= read.stream().mapToInt(RowBatch::size).sum();
    }
    return Output.of(loader.fields(), RowBatch.concat(loader.fields().size(), parts).materialize());
  }
}
