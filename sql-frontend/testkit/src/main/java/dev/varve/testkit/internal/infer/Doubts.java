package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.SourceTable.Marker;
import dev.varve.testkit.internal.run.SourceWriter;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds readings that fit the experiments, but that the pipeline's author can hardly have meant.
 */
final class Doubts {
  private Doubts() {}

  /** The first doubt that the sources' descriptions do not settle. */
  static Optional<InvalidInput> about(Rig rig, Setting setting, StatedColumns stated) {
    for (SourceTable source : rig.sources().tables()) {
      SourceSpec spec = setting.specOf(source.name());
      Optional<InvalidInput> doubt =
          invertedMarker(source, spec, rig.places())
              .or(() -> timeOfDeletion(source, spec, rig.places()))
              .or(() -> foreignCode(source, spec, rig.places()))
              .or(() -> otherUnit(source, spec, rig.places()))
              .or(() -> noValueShown(source, rig, stated));
      if (doubt.isPresent()) {
        return doubt;
      }
    }
    return unusedTombstone(rig, setting.specOf(rig.sources().first().name()))
        .or(() -> unfilledHistory(rig, setting))
        .or(() -> neglectedTarget(rig, setting));
  }

  /** Without its task for deletions, a load looks like a right one for a source that has none. */
  private static Optional<InvalidInput> neglectedTarget(Rig rig, Setting setting) {
    if (!setting.neglected().contains(rig.target().name())
        || rig.sources().tables().stream()
            .allMatch(one -> one.canDelete() || setting.specOf(one.name()).load() != null)) {
      return Optional.empty();
    }
    return Optional.of(
        rig.places()
            .unclear(
                "source.load",
                "A task that writes %s never runs, since the script starts its graph but leaves a task of it suspended."
                    .formatted(rig.target().name())));
  }

  /** If the load of a history is missing, a view or a journal before it looks like the target. */
  private static Optional<InvalidInput> unfilledHistory(Rig rig, Setting setting) {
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
                    .unclear(
                        "target.table",
                        "%s looks like the history of %s, but nothing fills it."
                            .formatted(table.getKey(), target.name())));
  }

  private static Optional<InvalidInput> invertedMarker(
      SourceTable source, SourceSpec spec, Places places) {
    Marker marker = source.marker();
    if (spec.deleted() != null
        || marker == null
        || !NameHints.saysDeleted(marker.field().name())
        || !Boolean.FALSE.equals(Kind.BOOLEAN.cellIfAny(marker.deletion()))) {
      return Optional.empty();
    }
    return Optional.of(
        places.unclear(
            "source.deleted",
            "The load keeps the rows of %s in which %s is set, and takes the others for deletions. Its test may be inverted."
                .formatted(source.name(), marker.field().label())));
  }

  private static Optional<InvalidInput> timeOfDeletion(
      SourceTable source, SourceSpec spec, Places places) {
    SourceField time = source.time();
    if (spec.time() != null
        || time == null
        || source.isLogOfDeletions()
        || !NameHints.saysDeleted(time.name())) {
      return Optional.empty();
    }
    return Optional.of(
        places.unclear(
            "source.time",
            "A row of %s in which %s is set starts a version at that time, and deletes nothing."
                .formatted(source.name(), time.label())));
  }

  /** A change-capture tool writes the envelope, so the load cannot choose its codes. */
  private static Optional<InvalidInput> foreignCode(
      SourceTable source, SourceSpec spec, Places places) {
    Marker marker = source.marker();
    if (spec.deleted() != null
        || marker == null
        || !marker.field().name().equals("op")
        || !(marker.deletion() instanceof String code)
        || OpCodes.saysDelete(code)
        || source.key().stream().noneMatch(part -> SourceWriter.isNewImage(part.keys()))) {
      return Optional.empty();
    }
    return Optional.of(
        places.unclear(
            "source.deleted",
            "The load takes %s = '%s' for a deletion, but Debezium writes 'd'."
                .formatted(marker.field().label(), code)));
  }

  private static Optional<InvalidInput> otherUnit(
      SourceTable source, SourceSpec spec, Places places) {
    SourceField time = source.time();
    if (spec.time() != null
        || time == null
        || time.format() == null
        || !NameHints.saysOtherUnit(time.name(), time.format())) {
      return Optional.empty();
    }
    return Optional.of(
        places.unclear(
            "source.time",
            "The load reads %s with %s digits of a second, but its name says another unit."
                .formatted(time.label(), time.format())));
  }

  /** A pass would say nothing of a source's values, although the target has a column for one. */
  private static Optional<InvalidInput> noValueShown(
      SourceTable source, Rig rig, StatedColumns stated) {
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
                    .unclear(
                        "target.ignore",
                        "No value of %s was seen to reach %s, not even %s, for which it has a column."
                            .formatted(source.name(), target.name(), one.label())));
  }

  private static Optional<InvalidInput> unusedTombstone(Rig rig, SourceSpec spec) {
    if (spec.load() != null || rig.sources().tables().stream().anyMatch(SourceTable::canDelete)) {
      return Optional.empty();
    }
    return rig.target().unjudged().stream()
        .filter(column -> NameHints.saysDeleted(column.name()))
        .findFirst()
        .map(
            column ->
                rig.places()
                    .unclear(
                        "source.load",
                        "Nothing sets %s in %s, not even a key that goes missing from %s. That is right only if no key is ever deleted."
                            .formatted(
                                column.label(),
                                rig.target().name(),
                                rig.sources().first().name())));
  }
}
