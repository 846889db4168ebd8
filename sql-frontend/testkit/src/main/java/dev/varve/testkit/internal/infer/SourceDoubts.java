package dev.varve.testkit.internal.infer;

import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.SourceTable.Marker;
import dev.varve.testkit.internal.run.SourceWriter;
import dev.varve.testkit.internal.table.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds readings of a source that fit the experiments, but contradict the names of its columns. */
final class SourceDoubts {
  private SourceDoubts() {}

  /** Those that the source's description does not settle. */
  static List<Doubt> about(SourceTable source, SourceSpec spec, Places places) {
    return Stream.of(
            invertedMarker(source, spec, places),
            timeOfDeletion(source, spec, places),
            foreignCode(source, spec, places),
            otherUnit(source, spec, places))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Doubt> invertedMarker(
      SourceTable source, SourceSpec spec, Places places) {
    Marker marker = source.marker();
    if (spec.deleted() != null
        || marker == null
        || !NameHints.saysDeleted(marker.field().name())
        || !Boolean.FALSE.equals(Kind.BOOLEAN.cellIfAny(marker.deletion()))) {
      return Optional.empty();
    }
    return Optional.of(
        places.doubt(
            "source.deleted",
            "The load keeps the rows of %s in which %s is set, and takes the others for deletions. Its test may be inverted."
                .formatted(source.name(), marker.field().label())));
  }

  private static Optional<Doubt> timeOfDeletion(
      SourceTable source, SourceSpec spec, Places places) {
    SourceField time = source.time();
    if (spec.time() != null
        || time == null
        || source.isLogOfDeletions()
        || !NameHints.saysDeleted(time.name())) {
      return Optional.empty();
    }
    return Optional.of(
        places.doubt(
            "source.time",
            "A row of %s in which %s is set starts a version at that time, and deletes nothing."
                .formatted(source.name(), time.label())));
  }

  /** A change-capture tool writes the envelope, so the load cannot choose its codes. */
  private static Optional<Doubt> foreignCode(SourceTable source, SourceSpec spec, Places places) {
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
        places.doubt(
            "source.deleted",
            "The load takes %s = '%s' for a deletion, but Debezium writes 'd'."
                .formatted(marker.field().label(), code)));
  }

  private static Optional<Doubt> otherUnit(SourceTable source, SourceSpec spec, Places places) {
    SourceField time = source.time();
    if (spec.time() != null
        || time == null
        || time.format() == null
        || !NameHints.saysOtherUnit(time.name(), time.format())) {
      return Optional.empty();
    }
    return Optional.of(
        places.doubt(
            "source.time",
            "The load reads %s with %s digits of a second, but its name says another unit."
                .formatted(time.label(), time.format())));
  }
}
