package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.HardDeletes;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.snapshot.sheet.Formula;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot's options, under dbt's names.
 *
 * @param checked the listed {@code check_cols}; empty for 'all', and under the timestamp strategy
 * @param unchecked the columns that 'all' leaves out
 * @param openEnd {@code dbt_valid_to_current}
 */
record SnapshotOptions(
    Options written,
    List<Formula> key,
    Strategy strategy,
    @Nullable Formula updatedAt,
    List<String> checked,
    List<String> unchecked,
    HardDeletes hardDeletes,
    @Nullable Formula openEnd,
    Map<Meta, String> metaNames) {

  enum Strategy {
    TIMESTAMP,
    CHECK
  }

  private static final ImmutableList<String> NAMES =
      ImmutableList.of(
          "UNIQUE_KEY",
          "STRATEGY",
          "UPDATED_AT",
          "CHECK_COLS",
          "CHECK_COLS_EXCEPT",
          "HARD_DELETES",
          "INVALIDATE_HARD_DELETES",
          "DBT_VALID_TO_CURRENT",
          "SNAPSHOT_META_COLUMN_NAMES");

  private static final OptionValue NULL = new OptionValue.Word(QualifiedName.of("NULL"));

  static SnapshotOptions of(Options options) {
    options.allowOnly(NAMES, "a snapshot");
    Option key = required(options, "UNIQUE_KEY", "A snapshot");
    if (key.texts().isEmpty()) {
      throw key.mustBe("at least one column");
    }
    Strategy strategy = required(options, "STRATEGY", "A snapshot").oneOf(Strategy.class);
    if (strategy == Strategy.TIMESTAMP) {
      required(options, "UPDATED_AT", "The timestamp strategy");
    }
    List<String> checked = checked(options, strategy);
    Optional<Option> except = options.find("CHECK_COLS_EXCEPT");
    if (except.isPresent() && (strategy != Strategy.CHECK || !checked.isEmpty())) {
      throw except.get().mustBe("given together with check_cols = 'all'");
    }
    return new SnapshotOptions(
        options,
        key.texts().stream().map(text -> Formula.parse(key, text)).toList(),
        strategy,
        formula(options, "UPDATED_AT"),
        checked,
        except.map(SnapshotOptions::columns).orElse(List.of()),
        hardDeletes(options),
        formula(options, "DBT_VALID_TO_CURRENT"),
        metaNames(options));
  }

  /** These options with some replaced and some removed. The value NULL removes one too. */
  SnapshotOptions with(Options set, List<Name> unset) {
    List<Option> removals =
        unset.stream().map(name -> new Option(name.text(), NULL, name.position())).toList();
    Options changes = new Options(Stream.concat(set.list().stream(), removals.stream()).toList());
    changes.allowOnly(NAMES, "a snapshot");
    boolean setsDeletes = changes.find("HARD_DELETES").isPresent();
    Stream<Option> kept =
        written.list().stream()
            .filter(option -> changes.find(option.name()).isEmpty())
            .filter(option -> !(setsDeletes && option.name().equals("INVALIDATE_HARD_DELETES")));
    Stream<Option> given = changes.list().stream().filter(option -> !option.value().equals(NULL));
    return of(new Options(Stream.concat(kept, given).toList()));
  }

  /** dbt accepts both spellings in a definition, and fails when it runs. */
  void checkRunnable() {
    if (written.find("HARD_DELETES").isPresent()
        && written.find("INVALIDATE_HARD_DELETES").isPresent()) {
      throw INVALID_OPTION.error(
          "A snapshot cannot have both invalidate_hard_deletes and hard_deletes. Keep hard_deletes.");
    }
  }

  /** The meta columns that the table has. */
  List<Meta> metas() {
    return Stream.of(Meta.values())
        .filter(meta -> meta != Meta.DBT_IS_DELETED || hasTombstones())
        .toList();
  }

  boolean hasTombstones() {
    return hardDeletes == HardDeletes.NEW_RECORD;
  }

  String nameOf(Meta meta) {
    return metaNames.getOrDefault(meta, meta.name());
  }

  boolean isMeta(String column) {
    return metas().stream().map(this::nameOf).anyMatch(column::equals);
  }

  /** Those of some columns whose change makes a new version. */
  List<String> checkedAmong(List<String> columns) {
    return checked.isEmpty()
        ? columns.stream().filter(column -> !unchecked.contains(column)).toList()
        : checked;
  }

  private static Option required(Options options, String name, String owner) {
    return options
        .find(name)
        .orElseThrow(
            () ->
                INVALID_OPTION.error(
                    "%s needs the option %s.", owner, name.toLowerCase(Locale.ROOT)));
  }

  private static @Nullable Formula formula(Options options, String name) {
    return options.find(name).map(option -> Formula.parse(option, option.text())).orElse(null);
  }

  private static List<String> checked(Options options, Strategy strategy) {
    if (strategy == Strategy.TIMESTAMP) {
      options
          .find("CHECK_COLS")
          .ifPresent(
              option -> {
                throw option.mustBe(
                    "left out under the timestamp strategy, which compares no values");
              });
      return List.of();
    }
    Option option = required(options, "CHECK_COLS", "The check strategy");
    boolean isList = option.value() instanceof OptionValue.Items;
    if (isList ? option.texts().isEmpty() : !option.text().equalsIgnoreCase("all")) {
      throw option.mustBe("'all' or a list of columns, such as ('name', 'tier')");
    }
    return isList ? columns(option) : List.of();
  }

  private static List<String> columns(Option option) {
    return option.texts().stream().map(text -> column(option, text)).toList();
  }

  private static String column(Option option, String text) {
    try {
      return Parser.parseName(text).last();
    } catch (SqlError e) {
      throw e.at(option.position());
    }
  }

  private static HardDeletes hardDeletes(Options options) {
    boolean invalidates = options.find("INVALIDATE_HARD_DELETES").map(Option::bool).orElse(false);
    return options
        .find("HARD_DELETES")
        .map(option -> option.oneOf(HardDeletes.class))
        .orElse(invalidates ? HardDeletes.INVALIDATE : HardDeletes.IGNORE);
  }

  private static Map<Meta, String> metaNames(Options options) {
    Optional<Option> given = options.find("SNAPSHOT_META_COLUMN_NAMES");
    Options renames = given.map(Option::nested).orElse(Options.NONE);
    renames.allowOnly(
        Stream.of(Meta.values()).map(Meta::name).toList(), "snapshot_meta_column_names");
    Map<Meta, String> names = new EnumMap<>(Meta.class);
    for (Meta meta : Meta.values()) {
      names.put(
          meta,
          renames
              .find(meta.name())
              .map(option -> column(option, option.text()))
              .orElse(meta.name()));
    }
    if (Set.copyOf(names.values()).size() < names.size()) {
      throw given.orElseThrow().mustBe("a different name for each column");
    }
    return names;
  }
}
