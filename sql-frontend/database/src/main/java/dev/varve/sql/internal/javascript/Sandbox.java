package dev.varve.sql.internal.javascript;

import static dev.varve.sql.internal.error.ErrorCode.CANCELLED;
import static dev.varve.sql.internal.error.ErrorCode.EXCEPTION_RAISED;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/**
 * A fresh JavaScript realm with no access to Java, files, sockets, threads or the environment. It
 * can be stopped from any thread, in a way that no {@code catch} sees.
 */
final class Sandbox {
  /** Shared, so that a body is parsed once. */
  private static final Engine ENGINE =
      Engine.newBuilder("js")
          .useSystemProperties(false)
          .allowExperimentalOptions(true)
          .in(InputStream.nullInputStream())
          .out(OutputStream.nullOutputStream())
          .err(OutputStream.nullOutputStream())
          .option("js.locale", "en-US")
          .option("js.intl-402", "false")
          .option("js.load", "false")
          .option("js.print", "false")
          .option("js.graal-builtin", "false")
          .option("engine.WarnInterpreterOnly", "false")
          .build();

  private static final Source REALM = resource("realm.js");
  private static final String BODY = "body";

  /** A script that reads the same time this often in a row is waiting for it to change. */
  private static final int MAX_EQUAL_READINGS = 1_000_000;

  /** What JavaScript throws where it meets a limit of the engine. */
  private static final Pattern EXHAUSTED =
      Pattern.compile(
          "RangeError: (Invalid (string|array) length|Maximum call stack|.*too large).*");

  private final Surroundings surroundings;
  private final Formats formats;
  private final Context context;
  private final Watchdog watchdog;
  private final Supplier<JavaScriptValues> values = Suppliers.memoize(this::prepareRealm);
  private final Supplier<RandomGenerator> random;

  /** Why the script was stopped. */
  private final AtomicReference<@Nullable RuntimeException> stopped = new AtomicReference<>();

  /** The error of the last statement that failed, and what the script was thrown for it. */
  private @Nullable SqlError statementError;

  private org.graalvm.polyglot.@Nullable Value thrownForStatement;
  private long lastReading;
  private int equalReadings;

  /** A routine's function in this realm. */
  interface Compiled {
    Value call(List<Value> arguments, SqlType result);
  }

  private Sandbox(Surroundings surroundings) {
    this.surroundings = surroundings;
    formats = surroundings.formats();
    random = Suppliers.memoize(() -> new SplittableRandom(surroundings.seed()));
    context =
        Context.newBuilder("js")
            .engine(ENGINE)
            .allowHostAccess(HostAccess.NONE)
            .timeZone(formats.zone())
            .build();
    watchdog = new Watchdog(surroundings::checkCancelled, this::stop);
  }

  /** Uses a new sandbox, and turns whatever a script throws into an SQL error. */
  static <T> T run(Surroundings surroundings, Function<Sandbox, T> use) {
    Sandbox sandbox = new Sandbox(surroundings);
    try {
      sandbox.watchdog.start();
      T result = use.apply(sandbox);
      sandbox.throwIfStopped();
      return result;
    } catch (PolyglotException e) {
      sandbox.throwIfStopped();
      throw sandbox.translate(e);
    } catch (IllegalStateException closed) {
      sandbox.throwIfStopped();
      throw closed;
    } finally {
      sandbox.watchdog.finish();
      sandbox.context.close(true);
    }
  }

  static Source resource(String name) {
    try {
      return Source.newBuilder(
              "js", Resources.toString(Resources.getResource(Sandbox.class, name), UTF_8), name)
          .build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Compiled compile(JavaScriptRoutine routine) {
    JavaScriptValues conversions = values();
    var function = context.eval(Source.newBuilder("js", routine.source(), BODY).buildLiteral());
    return (arguments, result) -> {
      equalReadings = 0;
      Object[] given = arguments.stream().map(conversions::argument).toArray();
      return conversions.result(function.execute(given), result);
    };
  }

  JavaScriptValues values() {
    return values.get();
  }

  /** Calls the function that a script of Varve's own consists of, with an object of callbacks. */
  @CanIgnoreReturnValue
  org.graalvm.polyglot.Value load(Source script, Map<String, Object> callbacks) {
    return context.eval(script).execute(ProxyObject.fromMap(callbacks));
  }

  /** A function for scripts to call. If it fails other than by a JavaScript error, they stop. */
  ProxyExecutable callback(ProxyExecutable body) {
    return arguments -> {
      try {
        throwIfStopped();
        return body.execute(arguments);
      } catch (PolyglotException e) {
        throw e;
      } catch (RuntimeException e) {
        stop(e);
        throw e;
      }
    };
  }

  /** Runs a statement for a script. The memory that it takes is not the script's. */
  <T> T outside(Supplier<T> statement) {
    equalReadings = 0;
    return watchdog.excusing(statement);
  }

  /** Throws a statement's error into the script. Uncaught or thrown again, it stays that error. */
  RuntimeException throwToScript(SqlError error) {
    statementError = error;
    thrownForStatement = values().error(error);
    return thrownForStatement.throwException();
  }

  private JavaScriptValues prepareRealm() {
    return new JavaScriptValues(
        load(
            REALM,
            Map.of(
                "now", callback(none -> readClock()),
                "random", callback(none -> random.get().nextDouble()))),
        formats);
  }

  private double readClock() {
    long reading = surroundings.now().toEpochMilli();
    equalReadings = reading == lastReading ? equalReadings + 1 : 0;
    lastReading = reading;
    if (equalReadings > MAX_EQUAL_READINGS) {
      throw NOT_SUPPORTED.error(
          "The script waits for time to pass, but a manual clock and a task's clock stand still.");
    }
    return (double) reading;
  }

  private void stop(RuntimeException reason) {
    if (stopped.compareAndSet(null, reason)) {
      context.close(true);
    }
  }

  private void throwIfStopped() {
    RuntimeException reason = stopped.get();
    if (reason != null) {
      throw reason;
    }
  }

  private RuntimeException translate(PolyglotException thrown) {
    String message = String.valueOf(thrown.getMessage());
    if (thrown.isResourceExhausted() || EXHAUSTED.matcher(message).matches()) {
      return LIMIT_EXCEEDED.error("The script ran out of memory: %s.", message);
    }
    if (thrown.isInterrupted()) {
      return CANCELLED.error("The statement was cancelled.");
    }
    if (thrown.isInternalError() || thrown.isHostException()) {
      return thrown;
    }
    if (statementError != null && Objects.equals(thrown.getGuestObject(), thrownForStatement)) {
      return statementError.inside("the statement of line " + lineOf(thrown));
    }
    return EXCEPTION_RAISED.error(
        "Uncaught at line %d of the script: %s",
        lineOf(thrown), message.lines().findFirst().orElse(""));
  }

  private static int lineOf(PolyglotException thrown) {
    return Stream.concat(
            Stream.ofNullable(thrown.getSourceLocation()),
            Streams.stream(thrown.getPolyglotStackTrace())
                .flatMap(frame -> Stream.ofNullable(frame.getSourceLocation())))
        .filter(place -> place.getSource().getName().equals(BODY))
        .mapToInt(place -> place.getStartLine())
        .findFirst()
        .orElse(1);
  }
}
