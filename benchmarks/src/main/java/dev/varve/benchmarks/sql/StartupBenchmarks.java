package dev.varve.benchmarks.sql;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.benchmarks.harness.Meter;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A whole process that answers one query: {@code benchmarks/run start-up}. For Varve it is the
 * launcher, which the first warm-up builds if need be. For a peer it is {@link OneQuery}, with only
 * the driver beside it on the class path.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 7)
@Fork(1)
@State(Scope.Benchmark)
public class StartupBenchmarks {
  private static final String QUERY = "SELECT 6 * 7 AS answer";

  @Param public Product contender = Product.VARVE;

  private List<String> command = List.of();

  @Setup(Level.Trial)
  public void prepare() throws IOException, SQLException, URISyntaxException {
    command = contender == Product.VARVE ? launcher() : freshJvm();
  }

  @Benchmark
  public void start() throws Exception {
    List<String> lines = Meter.measure(1, this::output).lines().toList();
    Meter.answer(Long.parseLong(lines.get(lines.size() - 1)));
  }

  private String output() throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    checkState(process.waitFor() == 0, "%s failed", command);
    return output;
  }

  private static List<String> launcher() throws IOException {
    Path script = Files.writeString(Files.createTempFile("varve-start", ".sql"), QUERY);
    script.toFile().deleteOnExit();
    return List.of("./varve", "run", "--format", "csv", script.toString());
  }

  private List<String> freshJvm() throws SQLException, URISyntaxException {
    Class<?> driver = DriverManager.getDriver(contender.url).getClass();
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        home(OneQuery.class) + File.pathSeparator + home(driver),
        OneQuery.class.getName(),
        contender.url,
        QUERY);
  }

  private static Path home(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
