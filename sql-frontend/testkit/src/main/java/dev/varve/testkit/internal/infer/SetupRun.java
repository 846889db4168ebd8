package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.infer.ScriptLineage.Entry;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the set-up of a plain script, and goes on after a failure that the load cannot notice. */
final class SetupRun {
  private final ScratchDatabase database = ScratchDatabase.open(null);
  private final ScriptLineage lineage;
  private final Workload work;
  private final List<QualifiedName> sources;
  private final List<Entry> done = new ArrayList<>();
  private final List<Entry> failed = new ArrayList<>();
  private final List<Liberty> liberties = new ArrayList<>();

  /** Throws {@link InvalidInput} at any other failure. */
  SetupRun(List<Entry> setup, ScriptLineage lineage, Workload work, List<QualifiedName> sources) {
    this.sources = sources;
    this.lineage = lineage;
    this.work = work;
    for (Entry entry : setup) {
      try {
        entry.part().run(database.connection());
        done.add(entry);
      } catch (SQLException e) {
        String error = String.valueOf(e.getMessage());
        Liberty.Kind kind = excuse(entry, e).orElseThrow(() -> new InvalidInput(error, e));
        failed.add(entry);
        liberties.add(new Liberty(kind, entry.part().place(), error));
      }
    }
  }

  ScratchDatabase database() {
    return database;
  }

  /** The statements that ran. */
  SqlScript script() {
    return new SqlScript(Lists.transform(done, Entry::part));
  }

  List<Entry> failed() {
    return failed;
  }

  List<Liberty> liberties() {
    return liberties;
  }

  private Optional<Liberty.Kind> excuse(Entry entry, SQLException failure) {
    if (FirstWords.isBesideTheLoad(entry.part().text())
        || (entry.isAny(Action.DROP) && StepFailure.has(failure, ErrorCode.UNKNOWN_OBJECT))) {
      return Optional.of(Liberty.Kind.BESIDE);
    }
    if (addsSampleRows(entry)) {
      return Optional.of(Liberty.Kind.SAMPLE);
    }
    boolean isUnused =
        StepFailure.has(failure, ErrorCode.ALREADY_EXISTS) ? isRepeated(entry) : isUnused(entry);
    return isUnused ? Optional.of(Liberty.Kind.UNUSED) : Optional.empty();
  }

  /** Whether it writes fixed rows into a table that changes, and so is no part of the load. */
  private boolean addsSampleRows(Entry entry) {
    return entry.isAny(Action.INSERT)
        && entry.addsFixedRows()
        && lineage.subjects(entry).stream()
            .anyMatch(table -> sources.contains(table) || lineage.isStreamed(table));
  }

  private boolean isUnused(Entry entry) {
    List<QualifiedName> subjects = lineage.subjects(entry);
    return entry.isAny(
            Action.CREATE_TABLE,
            Action.ALTER_TABLE,
            Action.CREATE_VIEW,
            Action.CREATE_STREAM,
            Action.INSERT,
            Action.UPDATE,
            Action.DELETE,
            Action.COPY)
        && !subjects.isEmpty()
        && subjects.stream().noneMatch(work::needs);
  }

  /** Whether the object exists just as the statement would make it. */
  private boolean isRepeated(Entry create) {
    return done.stream()
        .filter(one -> lineage.subjects(one).equals(lineage.subjects(create)))
        .anyMatch(one -> definition(one).equals(definition(create)));
  }

  private static List<String> definition(Entry create) {
    return SqlText.of(create.part().text()).tokens().stream()
        .map(SqlText.Token::text)
        .dropWhile(List.of("CREATE", "OR", "REPLACE")::contains)
        .toList();
  }
}
