package dev.varve.testkit.internal.infer;

import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.generate.Domains;
import dev.varve.testkit.internal.generate.Vocabulary;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Chooses the values that a source's fields may get.
 *
 * @param counterpart the target's column for a field, which a value must fit too
 * @param known values that are known to get through the pipeline, and so come first
 */
record DomainFinder(
    SourceSpec spec,
    Vocabulary vocabulary,
    Function<SourceField, ResultColumn> counterpart,
    Function<SourceField, List<Object>> known,
    Places places) {

  /** The domains of the key and then the attributes, less what the table does not take. */
  List<Domain> accepted(PipelineJob job, SourceTable source) throws SQLException {
    List<Domain> accepted;
    try (ScratchDatabase scratch = job.fresh().get()) {
      accepted = new SourceProbe(scratch.connection(), source, places).narrow(all(source));
    }
    for (Map.Entry<SourceField, Domain> listed : listed(source).entrySet()) {
      Domain kept = accepted.get(source.fields().indexOf(listed.getKey()));
      for (Object value : listed.getValue().values()) {
        if (!kept.values().contains(value)) {
          throw places.mistake(
              "source.values",
              "The column %s does not keep the value %s."
                  .formatted(listed.getKey().label(), CellText.shown(value)));
        }
      }
    }
    return requireValues(source, accepted);
  }

  /** The domains of the key and then the attributes. */
  List<Domain> all(SourceTable source) {
    Map<SourceField, Domain> listed = listed(source);
    List<Domain> domains = new ArrayList<>();
    for (SourceField field : generated(source)) {
      Domain domain =
          source.key().contains(field)
              ? Domains.forKey(field.type(), counterpart.apply(field), vocabulary)
              : Domains.forAttribute(field.type(), counterpart.apply(field), vocabulary);
      List<Object> values =
          Stream.concat(known.apply(field).stream(), domain.values().stream()).distinct().toList();
      domains.add(listed.getOrDefault(field, domain.withValues(values)));
    }
    return requireValues(source, domains);
  }

  private static List<SourceField> generated(SourceTable source) {
    return source.fields().subList(0, source.key().size() + source.attributes().size());
  }

  private Map<SourceField, Domain> listed(SourceTable source) {
    FieldNames names = new FieldNames(generated(source), places);
    Map<SourceField, Domain> listed = new LinkedHashMap<>();
    for (Map.Entry<String, List<Object>> entry : spec.values().entrySet()) {
      String place = "source.values." + entry.getKey();
      SourceField field = names.claim(place, entry.getKey());
      listed.put(
          field,
          Domain.of(entry.getValue().stream().map(v -> cell(place, field, v)).distinct().toList()));
    }
    return listed;
  }

  private List<Domain> requireValues(SourceTable source, List<Domain> domains) {
    for (int i = 0; i < domains.size(); i++) {
      if (domains.get(i).values().isEmpty()) {
        SourceField field = source.fields().get(i);
        throw places.mistake(
            "source.values",
            "There is nothing to put in the %s column %s. List values for it here."
                .formatted(field.type().typeName(), field.label()));
      }
    }
    return domains;
  }

  private Object cell(String place, SourceField field, Object value) {
    return field
        .kind()
        .cell(value)
        .orElseThrow(
            () ->
                places.mistake(
                    place, "'" + value + "' is not a " + field.type().typeName() + " value."));
  }
}
