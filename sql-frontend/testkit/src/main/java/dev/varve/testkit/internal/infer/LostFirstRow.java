package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.lineage.ColumnUse;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.run.Loader;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.ScratchDatabase;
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
import org.jspecify.annotations.Nullable;

/**
 * Reads a load that loses each key's first row, as {@code WHERE plan <> previous_plan} does. The
 * usual experiments start from one row and so show nothing of it. Here the SQL's windows give the
 * key and the time, and the target is held only to having a row for each key.
 */
final class LostFirstRow {
  private final PipelineSpec spec;
  private final Setting setting;
  private final Setting.Input input;
  private final TableName target;

  LostFirstRow(PipelineSpec spec, Setting setting) {
    this.spec = spec;
    this.setting = setting;
    this.input = setting.sources().get(0);
    this.target = setting.targets().get(setting.targets().size() - 1).name();
  }

  /** Empty unless a key's first change gives no row, and its second gives one with its values. */
  Optional<Rig> rig() {
    Optional<SourceTable> source = setting.sources().size() == 1 ? source() : Optional.empty();
    try {
      return source.isPresent() ? rig(Sources.of(source.get())) : Optional.empty();
    } catch (SQLException | InvalidInput e) {
      return Optional.empty();
    }
  }

  private Optional<SourceTable> source() {
    List<SourceField> fields;
    try (ScratchDatabase sandbox = setting.job().fresh().get()) {
      fields =
          new FieldFinder(setting.uses())
              .fields(input.name(), Observed.in(sandbox, input.name()).columns());
    }
    List<SourceField> untimed = fields.stream().filter(one -> !one.kind().isInstant()).toList();
    Optional<List<SourceField>> key =
        untimed.stream()
            .flatMap(one -> use(one).partitions().stream())
            .map(paths -> untimed.stream().filter(one -> paths.contains(one.path())).toList())
            .min(Comparator.comparing(List::size));
    Optional<SourceField> time =
        fields.stream()
            .filter(one -> one.kind().isInstant())
            .max(Comparator.comparing(one -> use(one).orderings()));
    if (key.isEmpty() || time.isEmpty()) {
      return Optional.empty();
    }
    Map<SourceField, Stamp> stamps = new LinkedHashMap<>();
    fields.stream()
        .filter(
            one -> one.kind().isInstant() && !one.equals(time.get()) && !use(one).isNullTested())
        .forEach(one -> stamps.put(one, Stamp.ARRIVAL));
    List<SourceField> attributes =
        untimed.stream().filter(one -> !key.get().contains(one)).toList();
    return Optional.of(
        new SourceTable(
            input.name(), Load.APPEND, key.get(), attributes, time.get(), null, false, stamps));
  }

  private Optional<Rig> rig(Sources sources) throws SQLException {
    RuleMaker maker = new RuleMaker(setting.job(), setting.facts(), sources, null, spec.places());
    DomainFinder finder =
        new DomainFinder(
            input.spec(),
            setting.vocabulary(),
            SourceField::type,
            this::ordinaryCode,
            spec.places());
    FeedRules rules = maker.rules(List.of(finder.accepted(setting.job(), sources.first())));
    List<List<Object>> keys = new FeedGenerator(rules).distinctKeys(2);
    Observed one = secondChange(sources, rules, keys.get(0));
    Observed other = secondChange(sources, rules, keys.get(keys.size() - 1));
    List<Shown> key = new ArrayList<>();
    List<ResultColumn> unjudged = new ArrayList<>(one.columns());
    for (int part = 0; part < sources.key().size(); part++) {
      SourceField field = sources.key().get(part);
      int place = part;
      unjudged.stream()
          .filter(
              column ->
                  holds(one, column, keys.get(0).get(place))
                      && holds(other, column, keys.get(keys.size() - 1).get(place)))
          .findFirst()
          .ifPresent(
              column -> {
                key.add(Shown.copy(column, field));
                unjudged.remove(column);
              });
    }
    if (key.size() < sources.key().size()) {
      return Optional.empty();
    }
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
                .noting(
                    List.of(
                        "only a key's second change gives a row, so nothing more could be worked out")))
        .filter(rig -> LoadChooser.tidyTrial(rig).failure().isPresent());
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
