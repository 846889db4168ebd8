package dev.varve.sql.internal.syntax;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.error.ErrorCode;

/**
 * Snowflake's options and parameters that Varve lacks on some or all of the objects that take them.
 * Any other unknown name is the statement's own mistake.
 */
public final class UnsupportedOptions {
  private static final ImmutableSet<String> NAMES =
      ImmutableSet.copyOf(
          Splitter.on(CharMatcher.whitespace())
              .omitEmptyStrings()
              .split(
                  """
                  ACTIVE_PYTHON_PROFILER CATALOG CATALOG_SYNC CLASSIFICATION_PROFILE
                  CLUSTER_AT_INGEST_TIME DATA_METRIC_SCHEDULE DEFAULT_DDL_COLLATION
                  DEFAULT_METADATA_WRITE_FORMAT ENABLE_DATA_COMPACTION ENABLE_ICEBERG_MERGE_ON_READ
                  ERROR_LOGGING EVENT_TABLE EXTERNAL_VOLUME FILE_PROCESSOR HYBRID_TABLE_LOCK_TIMEOUT
                  ICEBERG_DEFAULT_DDL_COLLATION ICEBERG_MERGE_ON_READ_BEHAVIOR ICEBERG_VERSION_DEFAULT
                  INFER_NESTED_TYPES INITIALIZATION_WAREHOUSE INSERT_ONLY LOAD_MODE LOG_LEVEL
                  METRIC_LEVEL OAUTH_AUTHORIZATION_SERVER OAUTH_SCOPES_SUPPORTED OBJECT_VISIBILITY
                  OPT_OUT_ERROR_LOGGING PIPE_EXECUTION_PAUSED REPLACE_INVALID_CHARACTERS ROW_TIMESTAMP
                  S3_STAGE_VPCE_DNS_NAME SIMULATED_DATA_SHARING_CONSUMER
                  STAGE_UNDROP_RETENTION_TIME_IN_DAYS STORAGE_SERIALIZATION_POLICY
                  SUSPEND_TASK_AFTER_NUM_FAILURES TASK_AUTO_RETRY_ATTEMPTS TRACE_LEVEL
                  UNSUPPORTED_DDL_ACTION USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE
                  USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS USER_TASK_TIMEOUT_MS
                  """));

  private UnsupportedOptions() {}

  /** The code of the error that refuses an option of this upper-case name. */
  public static ErrorCode codeFor(String name) {
    return NAMES.contains(name) ? ErrorCode.NOT_SUPPORTED : ErrorCode.INVALID_OPTION;
  }
}
