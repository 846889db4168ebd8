package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.table.ResultColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds readings of a target that fit the experiments, but that its author can hardly have meant.
 */
final class TargetDoubts {
  private TargetDoubts() {}

  /** Those that the description does not settle. */
  static List<Doubt> about(Rig rig, Setting setting, StatedColumns stated) {
    return Stream.concat(
            rig.sources().tables().stream().map(source -> noValueShown(source, rig, stated)),
            Stream.of(
                unusedTombstone(rig, setting.specOf(rig.sources().first().name())),
                unfilledHistory(rig, setting),
                neglectedTarget(rig, setting)))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Without its task for deletions, a load looks like a right one for a source that has none. */
  private static Optional<Doubt> neglectedTarget(Rig rig, Setting setting) {
    if (!setting.neglected().contains(rig.target().name())
        || rig.sources().tables().stream()
            .allMatch(one -> one.canDelete() || setting.specOf(one.name()).load() != null)) {
      return Optional.empty();
    }
    return Optional.of(
        rig.places()
            .doubt(
                "source.load",
                "A task that writes %s never runs, since the script starts its graph but leaves a task of it suspended."
                    .formatted(rig.target().name())));
  }

  /** If the load of a history is missing, a view or a journal before it looks like the target. */
  private static Optional<Doubt> unfilledHistory(Rig rig, Setting setting) {
    TargetTable target = rig.target();
    List<String> shown =
        Stream.concat(target.key().stream(), target.values().stream())
            .map(one -> one.column().name())
            .toList();
    return setting.idle().entrySet().stream()
        .filter(
            table ->
                !target.hasEnds()
                    && Lists.transform(table.getValue(), ResultColumn::name).containsAll(shown))
        .filter(
            table ->
                table.getValue().stream()
                        .filter(one -> one.kind().isInstant() && !shown.contains(one.name()))
                        .count()
                    > 1)
        .filter(
            table ->
                !Lists.transform(target.columns(), ResultColumn::name)
                    .containsAll(Lists.transform(table.getValue(), ResultColumn::name)))
        .findFirst()
        .map(
            table ->
                rig.places()
                    .doubt(
                        "target.table",
                        "%s looks like the history of %s, but nothing fills it."
                            .formatted(table.getKey(), target.name())));
  }

  /** A pass would say nothing of a source's values, although the target has a column for one. */
  private static Optional<Doubt> noValueShown(SourceTable source, Rig rig, StatedColumns stated) {
    TargetTable target = rig.target();
    List<SourceField> values =
        source.attributes().stream().filter(one -> !NameHints.saysDeleted(one.name())).toList();
    if (target.values().stream().anyMatch(one -> !Collections.disjoint(one.fields(), values))) {
      return Optional.empty();
    }
    List<ResultColumn> spare = new ArrayList<>(target.unjudged());
    target.values().stream()
        .filter(one -> source.attributes().containsAll(one.fields()))
        .forEach(one -> spare.add(one.column()));
    return values.stream()
        .filter(one -> !stated.ignores(one))
        .filter(
            one -> spare.stream().anyMatch(column -> column.name().equalsIgnoreCase(one.name())))
        .findFirst()
        .map(
            one ->
                rig.places()
                    .doubt(
                        "target.ignore",
                        "No value of %s was seen to reach %s, not even %s, for which it has a column."
                            .formatted(source.name(), target.name(), one.label())));
  }

  private static Optional<Doubt> unusedTombstone(Rig rig, SourceSpec spec) {
    if (spec.load() != null || rig.sources().tables().stream().anyMatch(SourceTable::canDelete)) {
      return Optional.empty();
    }
    return rig.target().unjudged().stream()
        .filter(column -> NameHints.saysDeleted(column.name()))
        .findFirst()
        .map(
            column ->
                rig.places()
                    .doubt(
                        "source.load",
                        "Nothing sets %s in %s, not even a key that goes missing from %s. That is right only if no key is ever deleted."
                            .formatted(
                                column.label(),
                                rig.target().name(),
                                rig.sources().first().name())));
  }
}
