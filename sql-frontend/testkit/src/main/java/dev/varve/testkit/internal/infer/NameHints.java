package dev.varve.testkit.internal.infer;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What the name of a column suggests.
 *
 * <p>Some wrong pipelines behave just as right ones do: a flag of open rows that is inverted is a
 * flag of closed rows. No experiment tells them apart, so there the name decides. A name that says
 * nothing leaves the reading as the experiments gave it.
 */
final class NameHints {
  /** Words that do not change what a name says, as in {@code _fivetran_deleted}. */
  private static final String FILLERS =
      "(?:is|was|flag|flg|indicator|ind|yn|row|record|rec|scd|dwh|dw|etl|dbt|cdc|source|src|soft|fivetran|sdc|ab)*+";

  private static final Pattern CURRENT =
      only("(?:current|curr|cur|latest|active|live)(?:version)?");
  private static final Pattern DELETED =
      only("(?:deleted?|del|removed|gone|tombstone)(?:at|on|ts|timestamp|time|date|dt)?");
  private static final Pattern DELETION = Pattern.compile("delet|remov|tombstone|(?:^|_)dels?$");
  private static final Pattern FACTS = Pattern.compile("(?:^|[._])(?:facts?|fct|f)(?:_|$)");
  private static final Pattern START = Pattern.compile("(?:^|_)(?:from|start|begin|since)(?:_|$)");
  private static final Pattern END = Pattern.compile("(?:^|_)(?:to|end|until|thru)(?:_|$)");
  private static final Pattern OPERATION = only("(?:operation|op|dml)(?:type|code)?|changetype");
  private static final Pattern VERSION = only("(?:version|ver|revision|rev)(?:number|num|nbr|no)?");
  private static final Pattern BATCH =
      only(
          "(?:batch|load|run|ingest(?:ion)?)(?:id|number|num|no|key|seq)|file(?:name|path)?|.*(?:created|inserted|updated|modified|loaded)by");
  private static final Pattern CHANGE_NUMBER =
      Pattern.compile(
          "(?:^|_)(?:seq|ver|rev|lsn|scn|offset|pos|event|change|tx|trans|commit|log_|m(?:sg|essage)|batch|load|run_)");
  private static final Pattern DIGEST =
      Pattern.compile("hash|checksum|md5|sha\\d|crc|digest|fingerprint");
  private static final Pattern ROW_DIGEST = only("(?:md|sha|hash|checksum|digest|diff)+");
  private static final Pattern COMPARISON = Pattern.compile("diff|change|compar|delta");
  private static final Pattern KEY =
      Pattern.compile("(?:^|_)(?:sk|s?key|pk|[gu]?u?id)$|^sk_|surrogate");
  private static final Pattern AUDIT =
      Pattern.compile(
          "load|extract|ingest|etl|batch|file|sync|snap|updat|modif|creat|insert|chang|as_?of|run|process|arriv|land"
              + "|receiv|port|feed|business|eff|valid|record|audit|event|refresh|partition|^(?:date|day|d[st]?)$");

  private static final Pattern CHANGED = Pattern.compile("updat|modif|chang|event");
  private static final Pattern LOADED =
      Pattern.compile("(?:^|_)(?:load|ingest|sync|etl|arriv|land|receiv|extract)");

  /** By the digits of a second that each has. */
  private static final Map<String, Pattern> UNITS =
      Map.of(
          "3", Pattern.compile("(?:_ms|millis(?:econds)?)$"),
          "6", Pattern.compile("(?:_us|micros(?:econds)?)$"),
          "9", Pattern.compile("(?:_ns|nanos(?:econds)?)$"));

  private NameHints() {}

  /** Such as {@code is_current}. */
  static boolean saysCurrent(String name) {
    return CURRENT.matcher(letters(name)).matches();
  }

  /** Such as {@code is_deleted} or {@code deleted_at}. */
  static boolean saysDeleted(String name) {
    return DELETED.matcher(letters(name)).matches();
  }

  /** Such as {@code customer_deletes}, for a table. */
  static boolean mentionsDeletion(String name) {
    return DELETION.matcher(lower(name)).find();
  }

  /** Such as {@code fact_sales}, for a table. */
  static boolean saysFacts(String name) {
    return FACTS.matcher(lower(name)).find();
  }

  /** Such as {@code valid_from}. */
  static boolean saysStart(String name) {
    return START.matcher(lower(name)).find();
  }

  /** Such as {@code end_date}. */
  static boolean saysEnd(String name) {
    return END.matcher(lower(name)).find();
  }

  /** Such as {@code op} or {@code cdc_operation}. */
  static boolean saysOperation(String name) {
    return OPERATION.matcher(letters(name)).matches();
  }

  /** Such as {@code version_no}. */
  static boolean saysVersion(String name) {
    return VERSION.matcher(letters(name)).matches();
  }

  /** Such as {@code seq_no} or {@code event_id}, as opposed to {@code store_id}. */
  static boolean saysChangeNumber(String name) {
    return CHANGE_NUMBER.matcher(lower(name)).find();
  }

  /** Such as {@code record_hash}. */
  static boolean saysDigest(String name) {
    return DIGEST.matcher(lower(name)).find();
  }

  /** A digest, or such as {@code change_key}. */
  static boolean saysComparison(String name) {
    return saysDigest(name) || COMPARISON.matcher(lower(name)).find();
  }

  /** Such as {@code customer_sk}. */
  static boolean saysKey(String name) {
    return KEY.matcher(lower(name)).find();
  }

  /** Such as {@code load_date}, as opposed to {@code birth_date}. */
  static boolean saysAudit(String name) {
    return AUDIT.matcher(lower(name)).find();
  }

  /** Such as {@code _loaded_at}, as opposed to {@code updated_at}. */
  static boolean saysLoaded(String name) {
    return LOADED.matcher(lower(name)).find();
  }

  /** Such as {@code loaded_at} or {@code created_at}, which do not say when a change happened. */
  static boolean saysWritten(String name) {
    return saysLoaded(name) || lower(name).contains("creat");
  }

  /** Such as {@code updated_at}, as opposed to {@code etl_updated_at}. */
  static boolean saysChanged(String name) {
    return CHANGED.matcher(lower(name)).find() && !saysLoaded(name);
  }

  /** Such as {@code row_hash}, but not {@code password_hash}. */
  static boolean saysRowDigest(String name) {
    return ROW_DIGEST.matcher(letters(name)).matches();
  }

  /** Such as {@code batch_id}, {@code source_file} or {@code updated_by}. */
  static boolean saysBatch(String name) {
    return BATCH.matcher(letters(name)).matches();
  }

  /** Such as {@code ts_ms} for a count of times with 6 or 9 digits of a second. */
  static boolean saysOtherUnit(String name, String digits) {
    return UNITS.containsKey(digits)
        && UNITS.entrySet().stream()
            .anyMatch(
                one -> !one.getKey().equals(digits) && one.getValue().matcher(lower(name)).find());
  }

  /** Such as {@code prev_city} for {@code city} or {@code current_city}. */
  static boolean saysPrevious(String name, String of) {
    return isQualified(name, "previous|prev|prior|last|old|former", of);
  }

  /** Such as {@code current_city} for {@code city} or {@code historical_city}. */
  static boolean saysLatest(String name, String of) {
    return isQualified(name, "current|curr|cur|latest|now", of);
  }

  private static boolean isQualified(String name, String words, String of) {
    String stem = Pattern.quote(lower(of).replaceFirst("^(?:current|curr|historical|hist)_", ""));
    return lower(name).matches("(?:%1$s)_?%2$s|%2$s_(?:%1$s)".formatted(words, stem));
  }

  private static Pattern only(String word) {
    return Pattern.compile(FILLERS + "(?:" + word + ")" + FILLERS);
  }

  private static String letters(String name) {
    return lower(name).replaceAll("[^a-z]", "");
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
