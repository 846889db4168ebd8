package dev.varve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.FailureMessages;
import dev.varve.cli.internal.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class MainTest {
  @Test
  void everyCommandInTheOverviewHasHelp() {
    List<String> names =
        Run.varve("--help")
            .out()
            .lines()
            .filter(line -> line.startsWith("  "))
            .map(line -> line.strip().split(" ", 2)[0])
            .toList();

    assertThat(names).contains("run", "history", "classpath");
    for (String name : names) {
      Run help = Run.varve(name, "--help");
      assertThat(help.out()).startsWith("Usage: varve " + name);
      assertThat(help).isEqualTo(new Run(0, Run.varve("help", name).out(), ""));
    }
  }

  @Test
  void wrongUsageGetsASuggestionOnStandardError() {
    assertThat(Run.varve("histroy"))
        .isEqualTo(
            new Run(
                2,
                "",
                "varve: There is no command 'histroy'. Did you mean \"history\"? See varve --help.\n"));
    assertThat(Run.varve("run", "--fromat", "csv", "-").err())
        .contains("Unknown option: '--fromat'");
    assertThat(Run.varve().status()).isEqualTo(2);
  }

  @Test
  void resultsThatCannotBeWrittenAreAFailure() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    ExitStatus status =
        Main.run(List.of("classpath"), new Console(InputStream.nullInputStream(), full, err));

    assertThat(status).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(err.toString(UTF_8)).contains("Cannot write the results: No space left on device");
  }

  @Test
  void runningOutOfHeapGetsOneLineOfAdvice() {
    assertThat(FailureMessages.describe(new OutOfMemoryError()))
        .matches("Out of memory\\. .*JAVA_OPTS=-Xmx\\d+g\\.");
  }
}
