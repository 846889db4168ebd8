package dev.varve.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import net.snowflake.client.api.connection.SnowflakeConnection;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PUT and GET by Snowflake's driver, on a server whose SQL may use no file. */
class TransferTest extends Served {
  @TempDir Path folder;

  @BeforeEach
  void createStage() throws IOException, SQLException {
    run("CREATE STAGE s", "CREATE TABLE t (n INT)");
    Files.writeString(folder.resolve("a.csv"), "1\n2\n");
    Files.writeString(folder.resolve("b.csv"), "3\n");
  }

  @Test
  void filesAreCompressedUploadedAndLoaded() throws SQLException {
    assertThat(rows("PUT file://" + folder + "/*.csv @s/in", "target", "status"))
        .containsExactlyInAnyOrder("a.csv.gz | UPLOADED", "b.csv.gz | UPLOADED");

    assertThat(rows("LIST @s", "name")).containsExactly("s/in/a.csv.gz", "s/in/b.csv.gz");
    run("COPY INTO t FROM @s");
    assertThat(rows("SELECT SUM(n) FROM t")).containsExactly("6");
  }

  @Test
  void onlyOverwriteReplacesAFile() throws IOException, SQLException {
    String put = "PUT 'file://" + folder + "/b.csv' @s AUTO_COMPRESS = FALSE";
    run(put);
    Files.writeString(folder.resolve("b.csv"), "4\n");

    run(put);
    assertThat(rows("SELECT $1 FROM @s")).containsExactly("3");
    run(put + " OVERWRITE = TRUE");
    assertThat(rows("SELECT $1 FROM @s")).containsExactly("4");
  }

  @Test
  void filesAreDownloaded() throws SQLException {
    run("PUT file://" + folder + "/*.csv @s/in AUTO_COMPRESS = FALSE");

    assertThat(rows("GET @s/in file://" + folder + "/back PATTERN = '.*a[.]csv'", "file", "status"))
        .containsExactly("in/a.csv | DOWNLOADED");
    assertThat(folder.resolve("back/a.csv")).hasContent("1\n2\n");
  }

  @Test
  void streamsGoBothWays() throws SQLException {
    SnowflakeConnection snowflake = connection.unwrap(SnowflakeConnection.class);

    snowflake.uploadStream("s", "c.csv", new ByteArrayInputStream("5\n".getBytes(UTF_8)));

    assertThat(rows("SELECT $1 FROM @s")).containsExactly("5");
    assertThat(snowflake.downloadStream("s", "c.csv.gz")).isNotEmpty();
  }

  @Test
  void putInsideABlockReachesNoFileOfTheServer() {
    assertThatThrownBy(() -> run("EXECUTE IMMEDIATE 'PUT file://" + folder + "/a.csv @s'"))
        .hasMessageContaining("may not use files");
  }
}
