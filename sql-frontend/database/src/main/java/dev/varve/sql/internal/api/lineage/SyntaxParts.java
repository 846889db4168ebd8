package dev.varve.sql.internal.api.lineage;

import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What a statement is made of. Statements are records, so one walk over their components serves
 * every kind.
 *
 * @param nodes every node of its own queries and expressions
 * @param nested the statements in its body, without those inside them
 */
record SyntaxParts(List<SqlNode> nodes, List<Statement> nested, List<Option> options) {
  static SyntaxParts of(Statement statement) {
    SyntaxParts parts = new SyntaxParts(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    parts.addComponents(statement);
    return parts;
  }

  private void add(@Nullable Object part) {
    if (part instanceof SqlNode node) {
      nodes.addAll(SyntaxTrees.nodes(node));
    } else if (part instanceof Statement statement) {
      nested.add(statement);
    } else if (part instanceof Option option) {
      options.add(option);
    } else if (part instanceof Collection<?> items) {
      items.forEach(this::add);
    } else if (part instanceof Map<?, ?> entries) {
      add(entries.values());
    } else if (part instanceof Record) {
      addComponents(part);
    }
  }

  private void addComponents(Object record) {
    if (record instanceof Dml.InsertValues) {
      return;
    }
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        add(component.getAccessor().invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("A record of the syntax tree is not public: " + record, e);
      }
    }
  }
}
