package dev.varve.benchmarks.sql;

/** The databases, and the little in which their SQL differs. Each runs with its defaults. */
public enum Product {
  VARVE("jdbc:varve:mem:"),

  /** H2 would otherwise answer a repeated query from its last result. */
  H2("jdbc:h2:mem:;OPTIMIZE_REUSE_RESULTS=FALSE"),

  DUCKDB("jdbc:duckdb:");

  final String url;

  Product(String url) {
    this.url = url;
  }

  /** A table whose column {@code n} counts up from {@code first}. */
  String numbers(long first, long count) {
    return switch (this) {
      case VARVE ->
          "(SELECT %s + SEQ8() AS n FROM TABLE(GENERATOR(ROWCOUNT => %s))) numbers"
              .formatted(first, count);
      case H2 -> "SYSTEM_RANGE(%s, %s) numbers (n)".formatted(first, first + count - 1);
      case DUCKDB -> "range(%s, %s) numbers (n)".formatted(first, first + count);
    };
  }

  /** The timestamp that lies so many seconds after the start of 2020. */
  String timestamp(String seconds) {
    return switch (this) {
      case VARVE, H2 -> "DATEADD(SECOND, %s, TIMESTAMP '2020-01-01 00:00:00')".formatted(seconds);
      case DUCKDB -> "(TIMESTAMP '2020-01-01 00:00:00' + to_seconds(%s))".formatted(seconds);
    };
  }
}
