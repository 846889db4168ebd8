package dev.varve.cli.internal.timeline;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.Format;
import dev.varve.cli.internal.console.Screen;
import dev.varve.sql.internal.display.Lane;
import dev.varve.sql.internal.display.TimelineChart;
import dev.varve.sql.internal.file.write.PrintedRows;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jline.terminal.spi.SystemStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that draw a history. */
public final class ChartOptions {
  private static final int MOST_VERSIONS = 200_000;

  @Option(names = "--timeline", description = "Draw each key's versions as bars in the terminal.")
  public boolean timeline;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a web page with timelines and each key's versions. It needs no network.")
  @Nullable Path html;

  /** Writes the page if one is wanted. The findings are those of CHECK HISTORY, if it was run. */
  public void writePage(DrawnHistory versions, Optional<PrintedRows> findings, List<String> inputs)
      throws IOException {
    if (html == null) {
      return;
    }
    for (String input : inputs) {
      Path path = Path.of(input);
      if (Files.exists(html) && Files.exists(path) && Files.isSameFile(html, path)) {
        throw new BadInput("--html would overwrite the input %s.", input);
      }
    }
    if (versions.rows().size() > MOST_VERSIONS) {
      throw new BadInput(
          "--html draws up to %,d versions, but there are %,d. Use a part of the data.",
          MOST_VERSIONS, versions.rows().size());
    }
    String first = Path.of(inputs.get(0)).toFile().getName().replaceFirst("^-$", "standard input");
    String title = inputs.size() == 1 ? first : first + " and " + (inputs.size() - 1) + " more";
    Page.HISTORY.write(html, new HistoryJson(title, versions, findings));
  }

  /** Draws on standard output, unless that holds data for a program. */
  public void drawTimeline(DrawnHistory versions, Format format, Console console) {
    if (!timeline) {
      return;
    }
    boolean forPeople = format == Format.TABLE;
    PrintWriter out = forPeople ? console.out() : console.err();
    int width = Screen.width(console, forPeople ? SystemStream.Output : SystemStream.Error);
    List<Lane> lanes = versions.byKey().stream().map(versions::lane).toList();
    console.out().flush();
    TimelineChart.print(lanes, width, out::println);
    console.note("\n" + TimelineChart.LEGEND);
  }
}
