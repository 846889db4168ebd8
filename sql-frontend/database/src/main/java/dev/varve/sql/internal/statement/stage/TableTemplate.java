package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE ... USING TEMPLATE, whose query gives rows of INFER_SCHEMA as an array. */
final class TableTemplate {
  private static final Pattern TYPE = Pattern.compile("\\w+( ?\\([0-9, ]+\\))?");

  private TableTemplate() {}

  static Output create(Staging.CreateFromTemplate create, StatementContext context) {
    Output template = context.query(create.query());
    if (template.rows().size() != 1
        || !(template.rows().column(0).get(0) instanceof Variant columns)
        || columns.elements().isEmpty()) {
      throw invalid("It gives no columns. Is the stage empty?");
    }
    String declarations =
        String.join(", ", Lists.transform(columns.elements(), TableTemplate::declaration));
    Ddl.CreateTable parsed =
        (Ddl.CreateTable)
            StageOptions.withoutPlace(() -> Parser.parse("CREATE TABLE t (" + declarations + ")"));
    return context.execute(
        new Ddl.CreateTable(
            create.mode(),
            create.persistence(),
            create.name(),
            parsed.elements(),
            create.options(),
            null));
  }

  private static String declaration(Variant column) {
    if (!(member(column, "COLUMN_NAME") instanceof String name)
        || !(member(column, "TYPE") instanceof String type)
        || !(member(column, "NULLABLE") instanceof Boolean nullable)
        || !TYPE.matcher(type).matches()) {
      throw invalid(column + " does not describe a column.");
    }
    return '"' + name.replace("\"", "\"\"") + "\" " + type + (nullable ? "" : " NOT NULL");
  }

  private static @Nullable Object member(Variant object, String key) {
    return object.members().getOrDefault(key, Variant.JSON_NULL).scalar();
  }

  private static SqlError invalid(String why) {
    return INVALID_DEFINITION.error(
        "A template must be one array of objects with COLUMN_NAME, TYPE and NULLABLE. %s", why);
  }
}
