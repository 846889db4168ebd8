package dev.varve.sql.internal.statement.show;

import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Collation;
import java.util.Objects;
import java.util.Optional;

/** The two listings of columns. */
final class ColumnListings {
  private ColumnListings() {}

  /** SHOW COLUMNS. */
  static ListingColumns<ListedColumn> show() {
    return new ListingColumns<ListedColumn>()
        .text("table_name", one -> one.relation().name().last())
        .text("schema_name", one -> one.relation().schema().schema())
        .text("column_name", one -> one.column().name())
        .text("data_type", one -> ListedTypes.json(one.type(), !one.column().notNull()))
        .text("null?", one -> one.column().notNull() ? "NOT_NULL" : "true")
        .text("default", one -> Objects.requireNonNullElse(one.defaultText(), ""))
        .text("kind", ListedColumn::kind)
        .text("expression", one -> Objects.requireNonNullElse(one.expression(), ""))
        .text("comment", one -> Objects.requireNonNullElse(one.column().comment(), ""))
        .text("database_name", one -> one.relation().schema().database())
        .text("autoincrement", one -> one.identity().map(ColumnDefault::text).orElse(""));
  }

  /** INFORMATION_SCHEMA.COLUMNS. */
  static ListingColumns<ListedColumn> standard() {
    return InformationSchema.<ListedColumn>keyedBy("TABLE", one -> one.relation().name())
        .text("COLUMN_NAME", one -> one.column().name())
        .number("ORDINAL_POSITION", ListedColumn::position)
        .text("COLUMN_DEFAULT", ListedColumn::defaultText)
        .text("IS_NULLABLE", one -> InformationSchema.yesNo(!one.column().notNull()))
        .text("DATA_TYPE", one -> ListedTypes.standardName(one.type()))
        .number(
            "CHARACTER_MAXIMUM_LENGTH",
            one -> ListedTypes.hasLength(one.type()) ? one.type().precision() : null)
        .number(
            "CHARACTER_OCTET_LENGTH",
            one -> ListedTypes.hasLength(one.type()) ? ListedTypes.byteLength(one.type()) : null)
        .number("NUMERIC_PRECISION", one -> isNumber(one) ? one.type().precision() : null)
        .number("NUMERIC_PRECISION_RADIX", one -> isNumber(one) ? 10 : null)
        .number("NUMERIC_SCALE", one -> isNumber(one) ? one.type().scale() : null)
        .number(
            "DATETIME_PRECISION",
            one -> ListedTypes.hasFraction(one.type()) ? one.type().scale() : null)
        .text(
            "COLLATION_NAME",
            one ->
                Optional.ofNullable(one.type().collation())
                    .map(Collation::specification)
                    .orElse(null))
        .text("IS_IDENTITY", one -> InformationSchema.yesNo(one.identity().isPresent()))
        .text(
            "IDENTITY_START",
            one -> one.identity().map(id -> "" + id.counter().start()).orElse(null))
        .text(
            "IDENTITY_INCREMENT",
            one -> one.identity().map(id -> "" + id.counter().increment()).orElse(null))
        .text("IDENTITY_GENERATION", one -> one.identity().map(id -> "BY DEFAULT").orElse(null))
        .text("IDENTITY_CYCLE", one -> one.identity().map(id -> "NO").orElse(null))
        .text(
            "IDENTITY_ORDERED",
            one -> one.identity().map(id -> InformationSchema.yesNo(id.ordered())).orElse(null))
        .text("COMMENT", one -> one.column().comment())
        .text("EXPRESSION", ListedColumn::expression)
        .text("KIND", ListedColumn::kind);
  }

  private static boolean isNumber(ListedColumn column) {
    return column.type().kind() == SqlType.Kind.NUMBER;
  }
}
