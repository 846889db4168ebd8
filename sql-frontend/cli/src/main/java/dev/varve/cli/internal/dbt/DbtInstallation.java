package dev.varve.cli.internal.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.varve.cli.internal.command.BadInput;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the Python in which the user's dbt is installed. */
final class DbtInstallation {
  private static final Pattern SHEBANG = Pattern.compile("#!\\s*(/\\S*/python[\\d.]*)\\s");
  private static final int LONGEST_SHEBANG = 512;

  private DbtInstallation() {}

  /** The first {@code dbt} on the PATH. */
  static Optional<Path> command() {
    return Splitter.on(File.pathSeparatorChar)
        .omitEmptyStrings()
        .splitToStream(Strings.nullToEmpty(System.getenv("PATH")))
        .flatMap(folder -> programs(Path.of(folder), "dbt"))
        .findFirst();
  }

  /** The interpreter that the command's first line names, or else the one beside it. */
  static Path python() throws IOException {
    Path dbt =
        command()
            .orElseThrow(
                () ->
                    new BadInput(
                        "A dbt project needs dbt, which is not on the PATH. Activate the project's"
                            + " environment, or run: pip install dbt-core dbt-snowflake"))
            .toRealPath();
    try (InputStream script = Files.newInputStream(dbt)) {
      Matcher shebang = SHEBANG.matcher(new String(script.readNBytes(LONGEST_SHEBANG), UTF_8));
      if (shebang.lookingAt()) {
        return Path.of(shebang.group(1));
      }
    }
    return programs(requireNonNull(dbt.getParent()), "python")
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "%s is not dbt Core, which runs on Python. Put an environment with dbt-core and"
                        + " dbt-snowflake first on the PATH.",
                    dbt));
  }

  private static Stream<Path> programs(Path folder, String name) {
    return Stream.of(folder.resolve(name), folder.resolve(name + ".exe"))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }
}
