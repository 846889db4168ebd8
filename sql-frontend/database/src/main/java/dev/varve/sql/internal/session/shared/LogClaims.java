package dev.varve.sql.internal.session.shared;

import dev.varve.engine.internal.store.Bookmark;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Pin;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells the store how much log the catalog needs. It works from the whole catalog each time, so a
 * stream that is dropped, replaced or forgotten cannot leave a claim behind.
 */
final class LogClaims {
  private Map<Pin, Bookmark> bookmarks = Map.of();

  /** Needs the store's monitor. */
  void update(Catalog catalog, Instant now, long latestCommit) {
    Map<Pin, Bookmark> needed = new HashMap<>();
    for (SchemaObject<?> object : catalog.objects()) {
      object
          .as(TableDefinition.class)
          .ifPresent(
              table ->
                  table
                      .definition()
                      .storage()
                      .setRetention(catalog.retention(table).forTimeTravel()));
      for (Pin pin : object.definition().pins()) {
        catalog
            .object(pin.table(), TableDefinition.class)
            .filter(table -> !now.isAfter(pin.since().plus(catalog.retention(table).forReaders())))
            .ifPresent(table -> needed.computeIfAbsent(pin, key -> bookmark(pin, table)));
      }
    }
    bookmarks.forEach(
        (pin, bookmark) -> {
          if (!needed.containsKey(pin)) {
            bookmark.release(latestCommit);
          }
        });
    bookmarks = needed;
  }

  private Bookmark bookmark(Pin pin, SchemaObject<TableDefinition> table) {
    Bookmark held = bookmarks.get(pin);
    return held != null ? held : table.definition().storage().bookmark(pin.commit());
  }
}
