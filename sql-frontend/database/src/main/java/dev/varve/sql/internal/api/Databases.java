package dev.varve.sql.internal.api;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Opens databases. A private one is reachable only from its connection. A named one stays for as
 * long as the JVM does, so it does not vanish when a pool closes its last connection.
 */
public final class Databases {
  private record Shared(DatabaseUrl url, Instance instance) {}

  private static final Map<String, Shared> SHARED = new ConcurrentHashMap<>();

  private Databases() {}

  /** The database that the URL names, created if need be. */
  public static Instance open(DatabaseUrl url) {
    if (url.name().isEmpty()) {
      return create(url);
    }
    Shared shared = SHARED.computeIfAbsent(url.name(), name -> new Shared(url, create(url)));
    requireSame("clock", url.clock(), shared.url().clock(), url);
    requireSame("seed", url.seed(), shared.url().seed(), url);
    return shared.instance();
  }

  /** A named database that a connection has already created. */
  public static Instance existing(String name) {
    Shared shared = SHARED.get(name);
    if (shared == null) {
      throw ErrorCode.UNKNOWN_OBJECT.error(
          "This JVM has no Varve database named '%s'. Connect to jdbc:varve:mem:%s first.",
          name, name);
    }
    return shared.instance();
  }

  private static Instance create(DatabaseUrl url) {
    Instance instance =
        Instances.open(
            url.clock() == null ? DatabaseClock.system() : DatabaseClock.manual(url.clock()));
    if (url.seed() != null) {
      instance.seed(url.seed());
    }
    return instance;
  }

  private static void requireSame(
      String setting, @Nullable Object asked, @Nullable Object first, DatabaseUrl url) {
    if (asked != null && !asked.equals(first)) {
      throw ErrorCode.INVALID_OPTION.error(
          "The database '%s' was created with %s. Give the same, leave %s out, or use another name.",
          url.name(),
          first == null ? "no " + setting + " setting" : setting + "=" + first,
          setting);
    }
  }
}
