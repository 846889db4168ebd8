package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.sql.internal.api.lineage.ColumnUse;
import dev.varve.testkit.internal.infer.RowLab.Batch;
import dev.varve.testkit.internal.infer.RowLab.Delivery;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.table.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a source's key. A field is part of it if a row that differs there leaves the first row's
 * image alone and gets one of its own. Where every field acts so, as in a table that is only
 * inserted into, the constraints and the SQL's PARTITION BY and ON decide.
 */
final class KeyFinder {
  private final Tracer tracer;
  private final List<SourceField> candidates;
  private final TableFacts facts;

  /** The fields are those of one table. */
  KeyFinder(Tracer tracer, List<SourceField> fields, TableFacts facts) {
    this.tracer = tracer;
    this.facts = facts;
    this.candidates =
        fields.stream()
            .filter(
                one -> tracer.isShown(one) && !one.kind().isInstant() && one.kind() != Kind.BOOLEAN)
            .filter(one -> tracer.codes(one).stream().noneMatch(OpCodes::saysDelete))
            .toList();
  }

  /** Empty if nothing suggests a key. */
  List<SourceField> key() {
    List<SourceField> fields =
        candidates.stream().filter(one -> !tracer.lab().isCounter(one)).toList();
    List<SourceField> apart = fields.stream().filter(one -> setsApart(List.of(one))).toList();
    List<SourceField> rest = fields.stream().filter(one -> !apart.contains(one)).toList();
    // A pipeline that forgets to close a row for one attribute still closes it for the others.
    List<SourceField> key =
        apart.stream()
            .filter(one -> setsApart(Lists.asList(one, rest.toArray(SourceField[]::new))))
            .toList();
    if (!key.isEmpty() && key.size() < fields.size()) {
      return completed(declared(key).orElse(key), fields);
    }
    if (fields.isEmpty() || (key.isEmpty() && fields.stream().noneMatch(this::hasHint))) {
      return List.of();
    }
    return declared(fields)
        .or(() -> subset(fields, facts::isRequired).filter(unused -> mostEquated(fields).isEmpty()))
        .or(() -> mostEquated(fields))
        .or(() -> narrowestPartition(fields).map(this::withoutValues))
        .orElse(fields.subList(0, 1));
  }

  /** SQL that merges runs of equal snapshot rows partitions by the key and by every value. */
  private List<SourceField> withoutValues(List<SourceField> partition) {
    boolean holdsEveryField =
        tracer.lab().fields().stream()
            .allMatch(one -> partition.contains(one) || one.kind().isInstant());
    return partition.stream()
        .filter(
            one ->
                !holdsEveryField || one.equals(partition.get(0)) || NameHints.saysKey(one.name()))
        .toList();
  }

  /**
   * A load that forgets a part of the key makes it look like an attribute. The primary key of the
   * source or the target still has it, though it may also hold the number of a change.
   */
  private List<SourceField> completed(List<SourceField> key, List<SourceField> fields) {
    List<SourceField> ofSource =
        fields.stream()
            .filter(facts::isInPrimaryKey)
            .filter(
                one ->
                    key.contains(one)
                        || tracer.use(one).equations() > 0
                        || !tracer.use(one).partitions().isEmpty()
                        || one.kind() == Kind.TEXT
                        || mayBeForgotten(one))
            .toList();
    if (ofSource.containsAll(key)) {
      return ofSource;
    }
    List<SourceField> ofTarget =
        fields.stream()
            .filter(tracer::isInTargetKey)
            .filter(one -> key.contains(one) || mayBeForgotten(one))
            .toList();
    return ofTarget.containsAll(key) && ofTarget.size() > key.size()
        ? ofTarget
        : identifying(key, fields).or(() -> joinedOn(key, fields)).orElse(key);
  }

  private boolean mayBeForgotten(SourceField field) {
    return mayBeKeyPart(field)
        && !facts.isNumbered(field)
        && !NameHints.saysChangeNumber(field.name());
  }

  /**
   * A PARTITION BY that holds the key, a time and only some other fields says what identifies a
   * change. Those fields then belong to the key, unless they number or classify the changes.
   */
  private Optional<List<SourceField>> identifying(List<SourceField> key, List<SourceField> fields) {
    return tracer.use(key.get(0)).partitions().stream()
        .filter(this::holdsATime)
        .map(
            paths ->
                within(paths, fields).stream()
                    .filter(one -> key.contains(one) || mayBeKeyPart(one))
                    .toList())
        .filter(
            found ->
                found.containsAll(key)
                    && fields.stream().anyMatch(one -> tracer.use(one).partitions().isEmpty()))
        .max(Comparator.comparing(List::size));
  }

  /** An ON that holds the key and only some other fields, which are never compared as values. */
  private Optional<List<SourceField>> joinedOn(List<SourceField> key, List<SourceField> fields) {
    boolean contrastsValues = fields.stream().anyMatch(one -> tracer.use(one).isContrasted());
    return tracer.use(key.get(0)).joins().stream()
        .map(paths -> within(paths, fields))
        .filter(found -> found.containsAll(key) && found.size() < fields.size())
        .filter(
            found ->
                found.stream()
                    .filter(one -> !key.contains(one))
                    .allMatch(
                        one ->
                            isOnlyJoinedOn(one)
                                && (contrastsValues || NameHints.saysKey(one.name()))))
        .max(Comparator.comparing(List::size));
  }

  private boolean isOnlyJoinedOn(SourceField field) {
    ColumnUse use = tracer.use(field);
    return mayBeForgotten(field)
        && use.equations() > 0
        && !use.isContrasted()
        && tracer.lookedUp(field).isEmpty();
  }

  private boolean holdsATime(Set<ColumnPath> paths) {
    return within(paths, tracer.lab().fields()).stream()
        .anyMatch(one -> one.kind().isInstant() && tracer.use(one).orderings() > 0);
  }

  private boolean mayBeKeyPart(SourceField field) {
    return !tracer.use(field).isOrdered()
        && !tracer.use(field).breaksTies()
        && tracer.codes(field).isEmpty()
        && !NameHints.saysDigest(field.name());
  }

  /** Whether a row that differs in some fields is about another key. */
  boolean setsApart(List<SourceField> fields) {
    Map<SourceField, @Nullable Object> other = tracer.varying(fields);
    return Stream.of(
            Batch.of(Delivery.REPLACE, other),
            Batch.of(Delivery.APPEND, other),
            new Batch(Delivery.APPEND, List.of(Map.of(), other)))
        .map(tracer.lab()::after)
        .filter(seen -> seen.rows().size() == 2 * tracer.first().rows().size())
        .anyMatch(seen -> tracer.survives(seen) && tracer.shows(seen, other));
  }

  private boolean hasHint(SourceField field) {
    return facts.isInPrimaryKey(field)
        || tracer.use(field).equations() > 0
        || !tracer.use(field).partitions().isEmpty();
  }

  /** A part of some fields that the primary key or a PARTITION BY singles out. */
  private Optional<List<SourceField>> declared(List<SourceField> fields) {
    return subset(fields, facts::isInPrimaryKey)
        .or(() -> narrowestPartition(fields).filter(part -> part.size() < fields.size()));
  }

  private Optional<List<SourceField>> narrowestPartition(List<SourceField> fields) {
    return fields.stream()
        .flatMap(field -> tracer.use(field).partitions().stream())
        .min(
            Comparator.comparing(this::holdsATime)
                .thenComparing(paths -> within(paths, fields).size()))
        .map(paths -> within(paths, fields));
  }

  private static List<SourceField> within(Set<ColumnPath> paths, List<SourceField> fields) {
    return fields.stream().filter(field -> paths.contains(field.path())).toList();
  }

  private Optional<List<SourceField>> mostEquated(List<SourceField> fields) {
    int most = fields.stream().mapToInt(field -> tracer.use(field).equations()).max().orElse(0);
    return subset(fields, field -> tracer.use(field).equations() == most);
  }

  private static Optional<List<SourceField>> subset(
      List<SourceField> fields, Predicate<SourceField> test) {
    return Optional.of(fields.stream().filter(test).toList())
        .filter(part -> !part.isEmpty() && part.size() < fields.size());
  }
}
