package dev.varve.sql.internal.statement.show;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.session.result.ListingColumns;
import java.util.function.UnaryOperator;

/** The columns of SHOW for keys. */
final class KeyListings {
  private KeyListings() {}

  /** SHOW PRIMARY KEYS and SHOW UNIQUE KEYS. */
  static ListingColumns<KeyColumn> keys() {
    return place(
            new ListingColumns<KeyColumn>().time("created_on", one -> one.table().created()),
            "",
            one -> one)
        .number("key_sequence", one -> one.index() + 1)
        .text("constraint_name", one -> one.key().name())
        .text(
            "rely",
            one -> String.valueOf(one.key() instanceof TableConstraint.Key key && key.rely()));
  }

  /** SHOW IMPORTED KEYS. */
  static ListingColumns<KeyColumn> foreignKeys(Catalog catalog) {
    ListingColumns<KeyColumn> report =
        new ListingColumns<KeyColumn>().time("created_on", one -> one.table().created());
    return place(place(report, "pk_", one -> one.referenced(catalog)), "fk_", one -> one)
        .number("key_sequence", one -> one.index() + 1)
        .text("update_rule", one -> "NO ACTION")
        .text("delete_rule", one -> "NO ACTION")
        .text("fk_name", one -> one.key().name())
        .text("pk_name", one -> one.referenced(catalog).key().name())
        .text("deferrability", one -> "NOT DEFERRABLE");
  }

  private static ListingColumns<KeyColumn> place(
      ListingColumns<KeyColumn> report, String prefix, UnaryOperator<KeyColumn> column) {
    return report
        .text(prefix + "database_name", one -> column.apply(one).table().schema().database())
        .text(prefix + "schema_name", one -> column.apply(one).table().schema().schema())
        .text(prefix + "table_name", one -> column.apply(one).table().name().last())
        .text(prefix + "column_name", one -> column.apply(one).name());
  }
}
