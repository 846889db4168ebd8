package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.STALE_STREAM;

import com.google.common.collect.Comparators;
import dev.varve.engine.internal.store.TablePast;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Reads and consumes streams for one statement.
 *
 * <p>A stream's records end where the transaction began, so all its statements see the same ones. A
 * statement that writes takes the stream's lock, and the offset moves to that end at the commit.
 */
public final class Streams {
  private final StatementScope scope;

  Streams(StatementScope scope) {
    this.scope = scope;
  }

  SchemaObject<StreamDefinition> named(QualifiedName name) {
    SchemaObject<?> found = scope.names().require(ObjectKind.STREAM, name);
    return found.as(StreamDefinition.class).orElseThrow();
  }

  /** Readies a stream that the statement names, and gives the table or view that it watches. */
  SchemaObject<?> prepare(SchemaObject<StreamDefinition> stream) {
    if (consuming()) {
      lock(stream);
    }
    checkFresh(stream);
    return scope.catalog().object(stream.definition().source()).orElseThrow();
  }

  public void lock(SchemaObject<StreamDefinition> stream) {
    scope.run().lock(stream, (rows, wait) -> rows.lock(stream.definition().lock(), wait));
  }

  /** The changes that a prepared stream holds for one of its tables. */
  TableChanges read(SchemaObject<StreamDefinition> stream, SchemaObject<TableDefinition> table) {
    StreamDefinition definition = stream.definition();
    if (!definition.tables().contains(table.id())) {
      throw stale(stream, "its view now reads " + table + ", which it did not at first");
    }
    StreamDefinition.Offset offset = start(stream);
    boolean initial = offset.initialRows();
    long end = initial ? offset.commit() : end(offset);
    if (consuming()) {
      Instant time = initial ? offset.time() : Comparators.max(offset.time(), endTime());
      StreamDefinition.Offset next = new StreamDefinition.Offset(end, time, false);
      scope
          .run()
          .editAtCommit(
              catalog ->
                  catalog.update(stream.id(), StreamDefinition.class, s -> s.withOffset(next)));
    }
    long start = initial ? LoggedChanges.FROM_NOTHING : offset.commit();
    return new LoggedChanges(
        scope.run(), table, start, end, LoggedChanges.Mode.of(definition.appendOnly()));
  }

  /**
   * Whether the stream may have records; changes that cancel out count. As in Snowflake, finding it
   * empty keeps it from going stale.
   */
  boolean hasData(QualifiedName name) {
    SchemaObject<StreamDefinition> stream = named(name);
    checkFresh(stream);
    StreamDefinition definition = stream.definition();
    StreamDefinition.Offset offset = start(stream);
    for (SchemaObject<TableDefinition> table : tables(definition)) {
      TablePast log = scope.run().log(table);
      if (offset.initialRows() && log.stateAsOf(offset.commit()).size() > 0) {
        return true;
      }
      if (log.writtenBetween(offset.commit(), end(offset))
          && (!definition.appendOnly()
              || log.appendOnlyChanges(offset.commit(), end(offset)).size() > 0)) {
        return true;
      }
    }
    renew(stream);
    return false;
  }

  private void renew(SchemaObject<StreamDefinition> stream) {
    StreamDefinition.Offset seen = stream.definition().offset();
    if (endTime().isAfter(seen.time())) {
      StreamDefinition.Offset next =
          new StreamDefinition.Offset(seen.commit(), endTime(), seen.initialRows());
      UnaryOperator<StreamDefinition> renewal =
          s -> s.offset().equals(seen) ? s.withOffset(next) : s;
      scope
          .run()
          .shared()
          .store()
          .amend(c -> c.update(stream.id(), StreamDefinition.class, renewal));
    }
  }

  /** When the stream goes stale if nobody reads it. Empty if it has lost its tables. */
  public Optional<Instant> staleAfter(StreamDefinition stream) {
    return tables(stream).stream()
        .map(table -> stream.offset().time().plus(scope.catalog().retention(table).forReaders()))
        .min(Comparator.naturalOrder());
  }

  /** Why the stream can no longer be read, if so. */
  public Optional<String> staleness(StreamDefinition stream) {
    List<SchemaObject<TableDefinition>> tables = tables(stream);
    if (scope.catalog().object(stream.source()).isEmpty()
        || tables.size() < stream.tables().size()) {
      return Optional.of("a table or view beneath it was dropped or replaced");
    }
    for (SchemaObject<TableDefinition> table : tables) {
      Duration kept = scope.catalog().retention(table).forReaders();
      if (table.definition().trackedSince() > stream.offset().commit()) {
        return Optional.of("change tracking of " + table + " was switched off");
      }
      if (scope.run().now().isAfter(stream.offset().time().plus(kept))
          || scope.run().log(table).oldestCommit() > stream.offset().commit()) {
        return Optional.of(
            "it went unread for longer than "
                + table
                + " keeps changes, "
                + kept.toDays()
                + " days");
      }
    }
    return Optional.empty();
  }

  void checkFresh(SchemaObject<StreamDefinition> stream) {
    Optional<String> reason = staleness(stream.definition());
    if (reason.isPresent()) {
      throw stale(stream, reason.get());
    }
  }

  private static SqlError stale(SchemaObject<StreamDefinition> stream, String reason) {
    return STALE_STREAM.error("Stream %s is stale: %s. Create it again.", stream.name(), reason);
  }

  private List<SchemaObject<TableDefinition>> tables(StreamDefinition stream) {
    List<SchemaObject<TableDefinition>> tables = new ArrayList<>();
    for (long id : stream.tables()) {
      scope.catalog().object(id, TableDefinition.class).ifPresent(tables::add);
    }
    return tables;
  }

  private boolean consuming() {
    return scope.run().request().kind().consumesStreams() && !scope.isRehearsal();
  }

  /**
   * Where this transaction's records start: where it first found the stream, even if another
   * session has consumed them since. The start advances only when this transaction consumes the
   * stream, so that no record is consumed twice.
   */
  private StreamDefinition.Offset start(SchemaObject<StreamDefinition> stream) {
    scope.run().leaveBatch();
    StreamDefinition.Offset current = stream.definition().offset();
    Map<Long, StreamDefinition.Offset> seen = scope.run().streamOffsets();
    if (!consuming()) {
      return seen.computeIfAbsent(stream.id(), id -> current);
    }
    StreamDefinition.Offset earlier = seen.put(stream.id(), current);
    if (earlier != null && !earlier.isAt(current)) {
      scope
          .run()
          .warn(
              "Another session has consumed stream %s since this transaction read it, so those records are left out."
                  .formatted(stream.name()));
    }
    return current;
  }

  /** Another session may have moved the offset past this transaction's start. */
  private long end(StreamDefinition.Offset offset) {
    boolean explicit = scope.run().client().inTransaction();
    long end = explicit ? scope.run().rows().startCommit() : scope.run().readCommit();
    return Math.max(offset.commit(), end);
  }

  private Instant endTime() {
    return scope.run().transactionStart();
  }
}
