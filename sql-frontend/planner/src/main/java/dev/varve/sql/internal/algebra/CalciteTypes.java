package dev.varve.sql.internal.algebra;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Carries Varve's types through Calcite unchanged. All are nullable, so none invites a shortcut.
 */
final class CalciteTypes extends SqlTypeFactoryImpl {
  static final CalciteTypes FACTORY = new CalciteTypes();

  private final Cache<RelDataType, RelDataType> nullableRows = rowCache();
  private final Cache<RelDataType, RelDataType> definiteRows = rowCache();

  private static Cache<RelDataType, RelDataType> rowCache() {
    return CacheBuilder.newBuilder().weakKeys().weakValues().build();
  }

  private CalciteTypes() {
    super(RelDataTypeSystem.DEFAULT);
  }

  static RelDataType of(SqlType type) {
    return FACTORY.canonize(new Carrier(type));
  }

  /** A row of the fields, under names that are made unique. */
  static RelDataType rowOf(List<Field> fields) {
    RelDataTypeFactory.Builder row = FACTORY.builder();
    fields.forEach(field -> row.add(field.name(), of(field.type())));
    return row.uniquify().build();
  }

  /** Calcite makes types of its own only for conditions and for GROUPING. */
  static SqlType from(RelDataType type) {
    if (type instanceof Carrier carrier) {
      return carrier.type;
    }
    return type.getSqlTypeName() == SqlTypeName.BOOLEAN ? SqlType.BOOLEAN : SqlType.INTEGER;
  }

  @Override
  public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
    if (type.isStruct()) {
      // Calcite asks this of a table's whole row for each column that a query names.
      return (nullable ? nullableRows : definiteRows)
          .asMap()
          .computeIfAbsent(type, row -> super.createTypeWithNullability(row, nullable));
    }
    return type instanceof Carrier ? type : super.createTypeWithNullability(type, nullable);
  }

  @Override
  public RelDataType enforceTypeWithNullability(RelDataType type, boolean nullable) {
    return type instanceof Carrier ? type : super.enforceTypeWithNullability(type, nullable);
  }

  private static final class Carrier extends AbstractSqlType {
    private final SqlType type;

    Carrier(SqlType type) {
      super(type.equals(SqlType.BOOLEAN) ? SqlTypeName.BOOLEAN : SqlTypeName.OTHER, true, null);
      this.type = type;
      computeDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
      text.append("Varve ").append(type);
    }
  }
}
