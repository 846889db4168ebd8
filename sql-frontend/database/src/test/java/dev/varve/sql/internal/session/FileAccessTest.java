package dev.varve.sql.internal.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.internal.api.value.FileAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileAccessTest {
  @TempDir Path root;

  @Test
  void folderConfinesPathsAndLinks() throws IOException {
    Path folder = Files.createDirectory(root.resolve("data")).toRealPath();
    Files.createSymbolicLink(folder.resolve("up"), root);
    Files.createSymbolicLink(folder.resolve("dangling.csv"), root.resolve("new.csv"));
    FileAccess access = FileAccess.within(folder);

    assertThat(access.resolve("sub/../new/a.csv")).isEqualTo(folder.resolve("new/a.csv"));
    for (String path :
        List.of("../a.csv", root.resolve("a.csv").toString(), "up/a.csv", "dangling.csv")) {
      assertThatThrownBy(() -> access.resolve(path)).hasMessageStartingWith("ACCESS_DENIED");
    }
  }

  @Test
  void noneRefusesEveryPath() {
    assertThatThrownBy(() -> FileAccess.NONE.resolve("a.csv"))
        .hasMessageStartingWith("ACCESS_DENIED");
  }
}
