package dev.varve.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.cli.CommandProcess.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under docs, and what it takes to run their examples. */
final class Manual {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  private Manual() {}

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      Stream<Path> manual = docs.filter(file -> file.toString().endsWith(".md")).sorted();
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), manual).toList();
    }
  }

  static List<Path> pagesWith(String language) throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : pages()) {
      if (!blocks(language, page).isEmpty()) {
        pages.add(page);
      }
    }
    return pages;
  }

  /** The page's code blocks in one language. */
  static List<String> blocks(String language, Path page) throws IOException {
    return firstGroups(Pattern.compile("(?ms)^```" + language + "\n(.*?)^```$"), page);
  }

  static List<String> firstGroups(Pattern pattern, Path page) throws IOException {
    return matches(pattern, page).stream().map(match -> match.group(1)).toList();
  }

  static List<MatchResult> matches(Pattern pattern, Path page) throws IOException {
    return pattern.matcher(Files.readString(page).replace("\r\n", "\n")).results().toList();
  }

  /** Copies the examples into a folder, so that what a command writes stays out of the checkout. */
  static void copyExamples(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve("examples"))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(ROOT.relativize(file)));
      }
    }
  }

  /** The command that starts a class with this test's class path. */
  static List<String> java(Class<?> main) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName());
  }

  static Ended run(Path folder, List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command);
    // As the page on drivers asks, so that Snowflake's contacts no other host.
    builder.environment().put("SNOWFLAKE_DISABLE_PLATFORM_DETECTION", "true");
    builder.environment().put("SNOWFLAKE_DISABLE_MINICORE", "true");
    Process process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
    String printed =
        new String(process.getInputStream().readAllBytes(), UTF_8).replace("\r\n", "\n");
    return new Ended(process.waitFor(), printed);
  }
}
