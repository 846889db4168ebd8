package dev.varve.project;

import dev.varve.testkit.Source;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** What the manual's Java examples name and leave to the reader. The SQL also runs on H2. */
public abstract class ReadersCode {
  protected static final String createTables =
      """
      CREATE TABLE updates (id INT, city VARCHAR, updated_at TIMESTAMP);
      CREATE TABLE customers (id INT, city VARCHAR, valid_from TIMESTAMP, valid_to TIMESTAMP);
      """;

  protected static final String merge =
      """
      MERGE INTO customers c
      USING (SELECT *, LEAD(updated_at) OVER (PARTITION BY id ORDER BY updated_at) AS next_at
             FROM (SELECT id, city, updated_at FROM updates
                   UNION SELECT id, city, valid_from FROM customers)) u
      ON c.id = u.id AND c.valid_from = u.updated_at
      WHEN MATCHED THEN UPDATE SET valid_to = u.next_at
      WHEN NOT MATCHED THEN INSERT VALUES (u.id, u.city, u.updated_at, u.next_at)
      """;

  protected static final Source source = Source.replacing("updates").key("id").time("updated_at");

  /** A load that is Java code. */
  public record CustomerLoader(Connection connection) {
    public void run() throws SQLException {
      try (Statement statement = connection.createStatement()) {
        statement.execute(merge);
      }
    }
  }
}
