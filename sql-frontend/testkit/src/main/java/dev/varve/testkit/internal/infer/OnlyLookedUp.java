package dev.varve.testkit.internal.infer;

import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.TableName;
import java.util.List;
import java.util.Optional;

/** Says that a table was taken for a source, but is not joined on another source's key. */
final class OnlyLookedUp extends InvalidInput {
  private static final long serialVersionUID = 1L;

  private final transient TableName table;

  OnlyLookedUp(TableName table, TableName source, Places places) {
    super(
        String.valueOf(
            places
                .unclear(
                    "source.table",
                    "%s is not joined on the key of %s. If it is only looked up, give it rows in the script."
                        .formatted(table, source))
                .getMessage()));
    this.table = table;
  }

  /**
   * Reads a target with fixed rows in the table, unless the sources are given. It cannot pass if
   * the table has times or a stream, and so is likely to change.
   */
  Optional<Rig> retry(PipelineSpec spec, Setting setting, TableName target) {
    if (spec.namesSources()) {
      return Optional.empty();
    }
    boolean changes =
        setting.columnsOf(table).stream().anyMatch(one -> one.kind().isInstant())
            || setting.sources().stream()
                .anyMatch(one -> one.name().equals(table) && one.streamed());
    String sentence = table + " may change too, but is only looked up.";
    List<Doubt> doubts =
        changes ? List.of(spec.places().doubt("source.table", sentence)) : List.of();
    return read(spec, setting.lookingUp().apply(table), target).map(rig -> rig.doubting(doubts));
  }

  private static Optional<Rig> read(PipelineSpec spec, Setting setting, TableName target) {
    try {
      return setting.targets().stream()
          .filter(one -> one.name().equals(target))
          .findFirst()
          .map(one -> LoadChooser.choose(spec, setting.narrowedTo(one), target));
    } catch (OnlyLookedUp another) {
      return another.retry(spec, setting, target);
    } catch (NothingArrives | InvalidInput e) {
      return Optional.empty();
    }
  }
}
