package dev.varve.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.cli.CommandProcess.Ended;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Compiles the manual's Java as it is printed, and runs it. Each page becomes a test class: its
 * blocks of statements make up one test, in order, and its annotated methods and classes are tests
 * themselves.
 */
class ManualJavaTest {
  private static final Pattern OUTPUT = Pattern.compile("println[^`]*```\n\n```text\n([^`]*)```");
  private static final Pattern SLT = Pattern.compile("```text\n([^`]*\nstatement ok\n[^`]*)```");
  private static final Pattern TEST = Pattern.compile("@(Test|TestFactory|Property)\\b");

  private static final String IMPORTS =
      """
      import dev.varve.%s.*;
      import dev.varve.jdbc.VarveDriver;
      import dev.varve.server.VarveServer;
      import dev.varve.testkit.*;
      import java.nio.file.Path;
      import java.sql.*;
      import java.time.*;
      import java.util.*;
      import java.util.stream.Stream;
      import net.jqwik.api.*;
      import org.junit.jupiter.api.*;
      """;

  @TempDir Path folder;

  @Test
  void everyExampleCompilesRunsAndPrintsWhatIsShown() throws Exception {
    List<String> sources = new ArrayList<>();
    List<String> outputs = new ArrayList<>();
    long tests = 0;
    for (Path page : Manual.pagesWith("java")) {
      // Spark is not on this module's class path.
      if (!page.endsWith("spark.md")) {
        String name = page.getFileName().toString().replaceAll("\\W", "_");
        String source = classOf(name, Manual.blocks("java", page));
        sources.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
        outputs.addAll(Manual.firstGroups(OUTPUT, page));
        tests += TEST.matcher(source).results().count();
      }
    }
    compile(sources);
    writeReadersFiles();

    Ended run = Manual.run(folder, Manual.java(Launch.class));

    assertThat(run.status()).as(run.printed()).isZero();
    assertThat(outputs).isNotEmpty();
    assertThat(run.printed()).contains(outputs).contains("Passed: " + tests + "\n");
  }

  private static String classOf(String name, List<String> blocks) {
    StringBuilder statements = new StringBuilder();
    StringBuilder methods = new StringBuilder();
    StringBuilder classes = new StringBuilder();
    for (String block : blocks) {
      (!block.startsWith("@") ? statements : block.contains("\nclass ") ? classes : methods)
          .append(block);
    }
    // Both packages have a Change.
    String api = statements.indexOf("Pipeline") < 0 ? "engine" : "testkit.feed";
    return IMPORTS.formatted(api)
        + """
        class %s extends dev.varve.project.ReadersCode {
        @Test void statements() throws Exception {
        %s}
        %s}
        %s"""
            .formatted(name, statements, methods, classes);
  }

  private void compile(List<String> sources) {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    arguments.addAll(sources);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, arguments.toArray(String[]::new));
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
  }

  private void writeReadersFiles() throws IOException {
    Manual.copyExamples(folder);
    Files.writeString(folder.resolve("schema.sql"), ReadersCode.createTables);
    Files.writeString(folder.resolve("load_customers.sql"), ReadersCode.merge);
    Files.writeString(
        Files.createDirectories(folder.resolve("src/test/slt")).resolve("plans.slt"),
        Manual.firstGroups(SLT, Manual.ROOT.resolve("docs/testing.md")).get(0));
  }

  /** Runs the test classes in the working directory, which the examples' paths start from. */
  static final class Launch {
    private Launch() {}

    public static void main(String[] arguments) throws IOException {
      Path here = Path.of("").toAbsolutePath();
      Thread.currentThread()
          .setContextClassLoader(new URLClassLoader(new URL[] {here.toUri().toURL()}));
      SummaryGeneratingListener listener = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(here)))
                  .configurationParameter("jqwik.tries.default", "20")
                  .build(),
              listener);
      TestExecutionSummary summary = listener.getSummary();
      StringWriter failures = new StringWriter();
      summary.printFailuresTo(new PrintWriter(failures), 10);
      System.out.println(failures + "Passed: " + summary.getTestsSucceededCount());
      System.exit(summary.getTotalFailureCount() == 0 ? 0 : 1);
    }
  }
}
