package dev.varve.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A test with a database, the stage INBOX, and a way to put text into a stage. */
public abstract class WithStages {
  protected final TestDatabase db = new TestDatabase().run("CREATE STAGE inbox");

  @TempDir protected Path folder;

  /** Writes a local file, and gives its URL in quotes. */
  protected String local(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return "'file://" + Files.writeString(file, text) + "'";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stages text, uncompressed, at a location such as {@code @inbox/day/a.csv}. */
  protected void put(String location, String text) {
    int slash = location.lastIndexOf('/');
    db.execute(
        "PUT %s %s AUTO_COMPRESS = FALSE OVERWRITE = TRUE"
            .formatted(
                local(location.substring(slash + 1), text), location.substring(0, slash + 1)));
  }

  /** Some columns of a statement's result. */
  protected Outcome columns(String columns, String statement) {
    db.execute(statement);
    return db.check("SELECT " + columns + " FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))");
  }

  protected Outcome listed(String location) {
    return columns("\"name\"", "LIST " + location);
  }
}
