package dev.varve.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
  private static final Pattern JAVA = Pattern.compile("(?ms)^```java\n(.*?)^```$");
  private static final String PROGRAM =
      """
      import static org.apache.spark.sql.functions.*;
      import dev.varve.spark.*;
      import org.apache.spark.api.java.function.*;
      import org.apache.spark.sql.*;

      class Page {
        void run(SparkSession spark, Dataset<Row> changes, Dataset<Row> dimension,
            Dataset<Row> batch, Dataset<Row> stream, String checkpoints) throws Exception {
          BLOCKS
        }
      }
      """;

  @Test
  void theJavaOnThePageCompiles(@TempDir Path folder) throws IOException {
    String page = Files.readString(Path.of("../../docs/spark.md")).replace("\r\n", "\n");
    String blocks = JAVA.matcher(page).results().map(block -> block.group(1)).collect(joining());
    Path source = Files.writeString(folder.resolve("Page.java"), PROGRAM.replace("BLOCKS", blocks));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();

    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, "-proc:none", source.toString());

    assertThat(blocks).contains("HistoryRules", "HistoryTable", "HistoryCheck");
    assertThat(status).as(errors.toString(UTF_8)).isZero();
  }
}
