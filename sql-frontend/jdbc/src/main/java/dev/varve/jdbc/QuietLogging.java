package dev.varve.jdbc;

import org.slf4j.LoggerFactory;

/**
 * Calcite logs through SLF4J, which prints three lines of warning if the application has no logging
 * provider. Shipping a provider would compete with the application's own, so instead SLF4J is
 * started here with its warnings off, and only if there is no provider to warn about.
 */
final class QuietLogging {
  private static final String VERBOSITY = "slf4j.internal.verbosity";

  private QuietLogging() {}

  static void start() {
    if (System.getProperty(VERBOSITY) != null
        || System.getProperty("slf4j.provider") != null
        || hasProvider()) {
      return;
    }
    System.setProperty(VERBOSITY, "ERROR");
    try {
      LoggerFactory.getILoggerFactory();
    } finally {
      System.clearProperty(VERBOSITY);
    }
  }

  private static boolean hasProvider() {
    ClassLoader loader = LoggerFactory.class.getClassLoader();
    return loader == null
        || loader.getResource("META-INF/services/org.slf4j.spi.SLF4JServiceProvider") != null
        || loader.getResource("org/slf4j/impl/StaticLoggerBinder.class") != null;
  }
}
