package dev.varve.sql.internal.snapshot.audit;

import dev.varve.engine.internal.snapshot.Key;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.snapshot.StoredHistory;
import dev.varve.sql.internal.snapshot.sheet.CommonKeys;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import dev.varve.sql.internal.snapshot.sheet.TypedColumn;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Registers CHECK HISTORY. */
public final class AuditCommands {
  private AuditCommands() {}

  public static void register(Commands commands) {
    commands.add(Snapshot.CheckHistory.class, StatementKind.SELECT, AuditCommands::checkHistory);
  }

  private static Output checkHistory(Snapshot.CheckHistory statement, StatementContext context) {
    StoredHistory history = StoredHistory.of(statement.name(), statement.layout(), context);
    Sheet source =
        statement.against() == null
            ? history.sheet().pick(new int[0])
            : Sheet.of(context.query(statement.against()));
    CommonKeys keys = CommonKeys.of(history.key(), history.sheet(), source, context);
    Findings findings = new Findings(history, context.settings());
    boolean inclusive = statement.layout() != null && statement.layout().inclusive();
    new PeriodAudit(history.periods(), inclusive, findings, context.settings())
        .run(keys.left(), statement.gapsAllowed());
    history.ids().ifPresent(ids -> checkIds(ids, keys.left(), findings));
    if (statement.against() != null) {
      new SourceAudit(history, source, findings, context).run(keys);
    }
    return findings.output();
  }

  private static void checkIds(TypedColumn ids, List<Key> keys, Findings findings) {
    Map<Object, Key> owners = new HashMap<>();
    for (int row = 0; row < keys.size(); row++) {
      Object id = ids.cells().get(row);
      Key owner = id == null ? null : owners.putIfAbsent(id, keys.get(row));
      if (owner != null) {
        findings.add(
            Problem.DUPLICATE_ID,
            keys.get(row),
            row,
            "A row of key " + owner + " also has the id " + ids.at(row) + ".");
      }
    }
  }
}
