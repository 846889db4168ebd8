package dev.varve.testkit.internal.pipeline;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.generate.Domains;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.FeedRules.Times;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.script.Varve;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Works out from a source's description which feeds it may get. */
public record SourceRules(SourceSpec spec, SourceTable source, Places places) {
  private static final Duration LONGEST_FEED = Duration.ofDays(3650);

  /** The rules for a source that a script creates, when no target is known. */
  public static FeedRules of(SqlScript setup, SourceSpec spec, @Nullable Set<Input> inputs) {
    try (Connection scratch = DatabaseFactory.open(null, setup::run)) {
      TableName name = TableName.inVarve(spec.table());
      SourceTable source = SourceTable.of(spec, name, name.read(scratch), Places.NONE);
      SourceRules rules = new SourceRules(spec, source, Places.NONE);
      return rules.rules(
          rules.acceptedDomains(scratch, column -> column, Vocabulary.of(setup.text())),
          source.attributes(),
          rules.inputs(inputs),
          rules.times(Varve.clock(scratch), null),
          Set.of());
    } catch (SQLException | SqlError e) {
      throw Places.NONE.mistake("source.table", String.valueOf(e.getMessage()));
    }
  }

  /** The domains, less what the table does not take. This overwrites the table. */
  List<Domain> acceptedDomains(
      Connection scratch, UnaryOperator<ResultColumn> counterpart, Vocabulary vocabulary)
      throws SQLException {
    List<Domain> accepted =
        new SourceProbe(scratch, source, places).narrow(domains(counterpart, vocabulary));
    for (Map.Entry<ResultColumn, Domain> listed : listed().entrySet()) {
      Domain kept = accepted.get(source.columns().indexOf(listed.getKey()));
      for (Object value : listed.getValue().values()) {
        if (!kept.values().contains(value)) {
          throw places.mistake(
              "source.values",
              "The column %s does not keep the value %s."
                  .formatted(listed.getKey().label(), CellText.shown(value)));
        }
      }
    }
    return requireValues(accepted);
  }

  /** The domains of the key and then the attributes, each of which goes into some counterpart. */
  List<Domain> domains(UnaryOperator<ResultColumn> counterpart, Vocabulary vocabulary) {
    Map<ResultColumn, Domain> listed = listed();
    List<Domain> domains = new ArrayList<>();
    for (ResultColumn column : generated()) {
      Domain domain = listed.get(column);
      if (domain == null) {
        domain =
            source.key().contains(column)
                ? Domains.forKey(column, counterpart.apply(column), vocabulary)
                : Domains.forAttribute(column, counterpart.apply(column), vocabulary);
      }
      domains.add(domain);
    }
    return requireValues(domains);
  }

  private List<ResultColumn> generated() {
    return source.columns().subList(0, source.key().size() + source.attributes().size());
  }

  private Map<ResultColumn, Domain> listed() {
    ColumnFinder finder =
        new ColumnFinder(source.name(), new ResultTable(generated(), List.of()), places);
    Map<ResultColumn, Domain> listed = new LinkedHashMap<>();
    for (Map.Entry<String, List<Object>> entry : spec.values().entrySet()) {
      String field = "source.values." + entry.getKey();
      ResultColumn column = finder.claim(field, entry.getKey());
      listed.put(
          column,
          Domain.of(
              entry.getValue().stream().map(v -> cell(field, column, v)).distinct().toList()));
    }
    return listed;
  }

  private List<Domain> requireValues(List<Domain> domains) {
    for (int i = 0; i < domains.size(); i++) {
      if (domains.get(i).values().isEmpty()) {
        ResultColumn column = source.columns().get(i);
        throw places.mistake(
            "source.values",
            "There is nothing to put in the %s column %s. List values for it here."
                .formatted(column.typeName(), column.label()));
      }
    }
    return domains;
  }

  /** The inputs that were asked for, or else all that apply and are usual. */
  Set<Input> inputs(@Nullable Set<Input> asked) {
    Set<Input> inputs = EnumSet.copyOf(source.possibleInputs());
    if (asked == null) {
      inputs.removeAll(EnumSet.of(Input.CORRECTIONS, Input.MARKERS));
      return inputs;
    }
    for (Input input : Input.values()) {
      if (asked.contains(input) && !inputs.contains(input)) {
        throw places.mistake(
            "inputs",
            source.load() == Load.UPSERT
                ? input
                    + " cannot happen with load: upsert, where each change happens at the clock's time."
                : input + " needs source.deleted, or load: upsert.");
      }
    }
    return asked;
  }

  /** Times from the first midnight at or after a start, and before an end. */
  Times times(LocalDateTime start, @Nullable LocalDateTime end) {
    Duration limit = spec.maxLateness();
    if (limit != null && source.load() == Load.UPSERT) {
      throw places.mistake("source.max_lateness", "No change is ever late with load: upsert.");
    }
    if (limit != null && (limit.isNegative() || limit.compareTo(LONGEST_FEED.dividedBy(2)) > 0)) {
      throw places.mistake("source.max_lateness", "This must lie between zero and five years.");
    }
    LocalDateTime origin = start.minusNanos(1).truncatedTo(ChronoUnit.DAYS).plusDays(1);
    if (end != null && end.isBefore(origin.plusYears(1))) {
      throw places.mistake(
          "target.open_end",
          "This must lie at least a year after the clock's start, " + origin.toLocalDate() + ".");
    }
    Times times =
        new Times(
            origin, origin.plus(LONGEST_FEED), source.tick(), limit, LONGEST_FEED.dividedBy(2));
    return end == null ? times : times.endingBy(end);
  }

  FeedRules rules(
      List<Domain> domains,
      List<ResultColumn> judged,
      Set<Input> inputs,
      Times times,
      Set<List<@Nullable Object>> reservedKeys) {
    int keySize = source.key().size();
    return new FeedRules(
        domains.subList(0, keySize),
        domains.subList(keySize, domains.size()),
        judged.stream().map(source.attributes()::indexOf).toList(),
        inputs,
        source.load() == Load.UPSERT,
        times,
        reservedKeys);
  }

  private Object cell(String field, ResultColumn column, Object value) {
    return column
        .kind()
        .cell(value)
        .orElseThrow(
            () ->
                places.mistake(field, "'" + value + "' is not a " + column.typeName() + " value."));
  }
}
