package dev.varve.sql.internal.logical;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Carries Varve's types through Calcite unchanged. All are nullable, so no rule can assume more.
 */
public final class CalciteTypes extends SqlTypeFactoryImpl {
  static final CalciteTypes FACTORY = new CalciteTypes();

  /** Calcite compares types by identity. */
  private static final LoadingCache<SqlType, RelDataType> CARRIERS =
      CacheBuilder.newBuilder().softValues().build(CacheLoader.from(Carrier::new));

  private CalciteTypes() {
    super(RelDataTypeSystem.DEFAULT);
  }

  public static RelDataType of(SqlType type) {
    return CARRIERS.getUnchecked(type);
  }

  /** The type of a value. Calcite makes values of its own only for conditions. */
  public static SqlType typeOf(RexNode value) {
    return value.getType() instanceof Carrier carrier ? carrier.type : SqlType.BOOLEAN;
  }

  static RelDataType rowOf(List<Field> fields) {
    return rowOf(
        Lists.transform(fields, Field::name), Lists.transform(fields, field -> of(field.type())));
  }

  /** A row type. Calcite needs distinct names, so a repeated one gets its position appended. */
  static RelDataType rowOf(List<String> names, List<RelDataType> types) {
    Set<String> used = new HashSet<>();
    List<RelDataTypeField> fields = new ArrayList<>(names.size());
    for (String wanted : names) {
      int index = fields.size();
      String name = wanted;
      while (!used.add(name)) {
        name += "_" + (index + 1);
      }
      fields.add(new RelDataTypeFieldImpl(name, index, types.get(index)));
    }
    return new RelRecordType(fields);
  }

  /** The binder has given all inputs of a set operation the same types. */
  @Override
  public RelDataType leastRestrictive(List<RelDataType> types) {
    return types.get(0);
  }

  @Override
  public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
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
