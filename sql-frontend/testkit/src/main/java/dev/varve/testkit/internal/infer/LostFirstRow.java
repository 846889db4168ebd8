package dev.varve.testkit.internal.infer;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.lineage.ColumnUse;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.run.Loader;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.SourceTable.Stamp;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a load that loses each key's first row, as {@code WHERE plan <> previous_plan} does. The
 * usual experiments start from one row and so show nothing of it. Here the SQL's windows and joins
 * give the key and the time, and the target is held only to having a row for each key.
 */
final class LostFirstRow {
  private final PipelineSpec spec;
  private final Setting setting;
  private final Setting.Input input;
  private final TableName target;

  private LostFirstRow(PipelineSpec spec, Setting setting) {
    this.spec = spec;
    this.setting = setting;
    this.input = setting.sources().get(0);
    this.target = setting.targets().get(setting.targets().size() - 1).name();
  }

  /** Empty unless a key's first change gives no row, and its second gives one with its values. */
  static Optional<Rig> observed(PipelineSpec spec, Setting setting) {
    return new LostFirstRow(spec, setting).rig(false);
  }

  /** Empty unless the SQL shows that a table cannot get its first row, whatever the values. */
  static Optional<Rig> proven(PipelineSpec spec, Setting setting) {
    return Streams.findLast(setting.targets().stream().filter(Setting.Candidate::isBarren))
        .flatMap(target -> new LostFirstRow(spec, setting.narrowedTo(target)).rig(true));
  }

  private Optional<Rig> rig(boolean isProven) {
    Optional<SourceTable> source = setting.sources().size() == 1 ? source() : Optional.empty();
    try {
      return source.isPresent() ? rig(Sources.of(source.get()), isProven) : Optional.empty();
    } catch (SQLException | InvalidInput e) {
      return Optional.empty();
    }
  }

  private Optional<SourceTable> source() {
    List<SourceField> fields =
        new FieldFinder(setting.uses()).fields(input.name(), setting.columnsOf(input.name()));
    List<SourceField> untimed = fields.stream().filter(one -> !one.kind().isInstant()).toList();
    List<SourceField> key = key(untimed);
    if (key.isEmpty()) {
      return Optional.empty();
    }
    SourceField time =
        fields.stream()
            .filter(one -> one.kind().isInstant())
            .max(Comparator.comparing(one -> use(one).orderings()))
            .orElse(null);
    Map<SourceField, Stamp> stamps = new LinkedHashMap<>();
    fields.stream()
        .filter(one -> one.kind().isInstant() && !one.equals(time) && !use(one).isNullTested())
        .forEach(one -> stamps.put(one, Stamp.ARRIVAL));
    List<SourceField> attributes = untimed.stream().filter(one -> !key.contains(one)).toList();
    return Optional.of(
        new SourceTable(input.name(), Load.APPEND, key, attributes, time, null, false, stamps));
  }

  /** The narrowest PARTITION BY, or else the fields that are joined on most often. */
  private List<SourceField> key(List<SourceField> fields) {
    int most = fields.stream().mapToInt(one -> use(one).equations()).max().orElse(0);
    return fields.stream()
        .flatMap(one -> use(one).partitions().stream())
        .map(paths -> fields.stream().filter(one -> paths.contains(one.path())).toList())
        .min(Comparator.comparing(List::size))
        .orElse(fields.stream().filter(one -> most > 0 && use(one).equations() == most).toList());
  }

  private Optional<Rig> rig(Sources sources, boolean isProven) throws SQLException {
    RuleMaker maker = new RuleMaker(setting.job(), setting.facts(), sources, null, spec.places());
    DomainFinder finder =
        new DomainFinder(
            input.spec(),
            setting.vocabulary(),
            SourceField::type,
            this::ordinaryCode,
            spec.places());
    FeedRules rules = maker.rules(List.of(finder.accepted(setting.job(), sources.first())));
    Map<List<Object>, Observed> seen = isProven ? Map.of() : secondChanges(sources, rules);
    BiPredicate<ResultColumn, SourceField> copies =
        isProven
            ? (column, field) -> setting.uses().inputs().comesFrom(column.name(), field.path())
            : copiesOfKey(sources, seen);
    List<Shown> key = new ArrayList<>();
    List<ResultColumn> unjudged =
        new ArrayList<>(
            isProven ? setting.columnsOf(target) : seen.values().iterator().next().columns());
    for (SourceField field : sources.key()) {
      int place = Iterables.indexOf(unjudged, column -> copies.test(column, field));
      if (place < 0) {
        return Optional.empty();
      }
      key.add(Shown.copy(unjudged.remove(place), field));
    }
    String cause =
        isProven
            ? "no statement can give the target its first row"
            : "only a key's second change gives a row";
    return Optional.of(
            new Rig(
                    setting.job(),
                    sources,
                    new TargetTable(target, key, List.of(), null, null, List.of(), unjudged),
                    rules,
                    List.of(),
                    maker.possible(rules),
                    spec.places(),
                    setting.notes())
                .noting(List.of(cause + ", so nothing more could be worked out")))
        .filter(rig -> LoadChooser.tidyTrial(rig).failure().isPresent());
  }

  /** The target after a second change, for each of two keys. */
  private Map<List<Object>, Observed> secondChanges(Sources sources, FeedRules rules)
      throws SQLException {
    Map<List<Object>, Observed> seen = new LinkedHashMap<>();
    for (List<Object> key : new FeedGenerator(rules).distinctKeys(2)) {
      seen.put(key, secondChange(sources, rules, key));
    }
    return seen;
  }

  /** Says whether a column holds a part of each key that was tried. */
  private static BiPredicate<ResultColumn, SourceField> copiesOfKey(
      Sources sources, Map<List<Object>, Observed> seen) {
    return (column, field) ->
        seen.entrySet().stream()
            .allMatch(
                one ->
                    holds(one.getValue(), column, one.getKey().get(sources.key().indexOf(field))));
  }

  /** The target after two changes of a key; no rows unless it shows the second alone. */
  private Observed secondChange(Sources sources, FeedRules rules, List<Object> key)
      throws SQLException {
    List<@Nullable Object> first = new FeedGenerator(rules).plainChange().values();
    List<@Nullable Object> second = new ArrayList<>(first);
    List<@Nullable Object> news = new ArrayList<>();
    for (int i = 0; i < second.size(); i++) {
      SourceField field = sources.attributes().get(i);
      List<Object> values = rules.attributes().get(i).values();
      if (field.kind() != Kind.BOOLEAN && ordinaryCode(field).isEmpty() && values.size() > 2) {
        second.set(i, values.get(2));
        news.add(values.get(2));
      }
    }
    LocalDateTime time = rules.times().origin().plusDays(1);
    try (Loader loader = new Loader(setting.job(), sources, List.of())) {
      loader.deliver(List.of(new Change(key, time, first, false)), time);
      boolean isLost = Observed.afterStep(setting.job(), loader.sandbox(), target).isEmpty();
      loader.deliver(List.of(new Change(key, time.plusDays(1), second, false)), time.plusDays(1));
      return Observed.afterStep(setting.job(), loader.sandbox(), target)
          .keeping(row -> isLost && news.stream().anyMatch(row::containsValue));
    }
  }

  private static boolean holds(Observed seen, ResultColumn column, Object value) {
    return Objects.equals(seen.cell(column), column.kind().cellIfAny(value));
  }

  private List<Object> ordinaryCode(SourceField field) {
    List<Object> constants =
        use(field).constants().stream().flatMap(one -> field.kind().cell(one).stream()).toList();
    return OpCodes.ordinary(OpCodes.withCompanions(constants)).stream().toList();
  }

  private ColumnUse use(SourceField field) {
    return setting.uses().of(field.path());
  }
}
