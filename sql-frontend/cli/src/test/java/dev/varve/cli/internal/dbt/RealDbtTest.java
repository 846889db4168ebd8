package dev.varve.cli.internal.dbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.search.Effort;
import dev.varve.testkit.internal.slt.SltFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs dbt itself, where it is on the PATH. */
class RealDbtTest {
  private static final String MODEL =
      """
      {{ config(materialized='incremental', unique_key=['id', 'valid_from']) }}
      {% set since = (run_started_at - modules.datetime.timedelta(days=1)).date() %}
      with changes as (select distinct id, city, changed_at as valid_from from {{ source('raw', 'changes') }})
      select *, lead(valid_from) over (partition by id order by valid_from) as valid_to from changes
      """;
  private static final String LOOK_BACK =
      "{% if is_incremental() %} where id in (select id from changes where valid_from >= '{{ since }}') {% endif %}";

  private static final String SELECTING =
      """
      {{ config(materialized='incremental') }}
      {% set changes = source('raw', 'changes') %}
      {% if execute %}
        {% set wanted = 'max(changed_at)' if "newest" in "CELL" else 'count(*)' %}
        {% set answer = run_query('select ' ~ wanted ~ ' from ' ~ changes) %}
        {% set n = answer.columns[0][0] %}
        {% set newest = n %}
        select CELL as cell
      {% endif %}
      """;
  private static final SqlScript INIT =
      SqlScript.of(
          "init.sql", "create table raw.changes (id int, city text, changed_at timestamp)");

  @TempDir Path project;

  @BeforeEach
  void writeProject() throws IOException {
    assumeTrue(DbtInstallation.command().isPresent(), "dbt is not on the PATH");
    write("dbt_project.yml", "name: shop\nprofile: production\n");
    write("profiles.yml", "never read: [");
    write("models/sources.yml", "sources: [{name: raw, tables: [{name: changes}]}]");
  }

  @Test
  void aSavedFailureFailsUntilTheModelIsFixed() throws IOException {
    write("models/dim.sql", MODEL + LOOK_BACK);
    List<Path> before = files();
    DbtRequest request =
        new DbtRequest(project, List.of("dim"), null, INIT, spec -> spec, new Effort(1, 60, 2));
    Path file = project.resolve("tests/late.slt");

    SltFile test;
    try (ProjectVerifier verifier = ProjectVerifier.open(request, progress -> {})) {
      ProjectVerdict verdict = verifier.verify();
      assertThat(verdict.text()).startsWith("FAILED").contains("confirmed with dbt itself");
      // It is only saved if it fails.
      test = new SltFile("late.slt", verifier.test(verdict, file));
    }
    assertThat(files()).isEqualTo(before);

    write("models/dim.sql", MODEL);
    try (SavedDbtSteps steps = new SavedDbtSteps()) {
      assertThat(test.run(body -> steps.of(file, body)).failures()).isEmpty();
    }
  }

  @Test
  void doubtsJustTheJinjaThatDecidesByTheDataOrTheTime() throws IOException {
    List<String> printing =
        List.of(
            "'{{ newest if newest is not none else '1900-01-01' }}'",
            "'{{ newest or '1900-01-01' }}'",
            "'{{ newest | default('1900-01-01', true) | string | trim }}'",
            "{{ n | int + 1 if answer and answer.rows | length > 0 else 0 }}",
            "'{{ '%s' % run_started_at.date().isoformat() }}'",
            "{{ 1 if invocation_id.startswith('x') or 'a,b'.split(',') | length > 5 else 2 }}");
    List<String> deciding =
        List.of(
            "{{ 1 if n == 3 else 2 }}",
            "{{ 1 if n is divisibleby 13 and n else 2 }}",
            "{{ [n, 0] | min }}",
            "{{ n // 1000000000 }}",
            "{{ {3: 1}.get(n, 2) }}",
            "{{ 1 if (newest | string).startswith('2026') else 2 }}",
            "{{ 1 if modules.re.match('2026', newest ~ '') else 2 }}",
            "{{ 1 if run_started_at.strftime('%a') in ['Mon'] else 2 }}",
            "{{ 1 if modules.datetime.date.today().day == 2 else 2 }}",
            "{{ elsewhere(n) }}");
    write(
        "macros/elsewhere.sql",
        "{% macro elsewhere(n) %}{% if n == 3 %} 1 {% else %} 2 {% endif %}{% endmacro %}");
    List<String> all = Stream.concat(printing.stream(), deciding.stream()).toList();
    for (String cell : all) {
      write("models/m" + all.indexOf(cell) + ".sql", SELECTING.replace("CELL", cell));
    }

    try (Dbt dbt = DbtProcess.start(project, null)) {
      List<DbtNode> models = dbt.manifest().verifiable();
      Recorder.Recording recording =
          new InputTables(dbt, project, models.get(0), INIT, List.of()).recorder().models(models);
      List<String> doubted = new ArrayList<>();
      for (DbtNode model : models) {
        List<Take> takes = Lists.transform(recording.later(), take -> only(model, take));
        Branches.firstVarying(takes)
            .ifPresent(one -> doubted.add(all.get(Integer.parseInt(model.name().substring(1)))));
      }
      assertThat(doubted).containsExactlyInAnyOrderElementsOf(deciding);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {{ config(alias=by_day()) }} | description: none
          {{ named_by_day() }}         | description: none
          -- no config                 | config: {alias: "{{ 'a' if modules.datetime.date.today().day == 31 else 'b' }}"}
          """)
  void doubtsAConfigThatDecidesByTheTime(String config, String properties) throws IOException {
    write(
        "macros/days.sql",
        """
        {% macro by_day() %}{{ return('a' if run_started_at.day == 31 else 'b') }}{% endmacro %}
        {% macro named_by_day() %}{{ config(alias=by_day()) }}{% endmacro %}
        """);
    write("models/dim.sql", config + "\n{{ config(materialized='incremental') }} select 1 as n");
    write("models/dim.yml", "models:\n- name: dim\n  " + properties);

    try (Dbt dbt = DbtProcess.start(project, null)) {
      List<DbtNode> models = dbt.manifest().verifiable();
      Recorder recorder = new InputTables(dbt, project, models.get(0), INIT, List.of()).recorder();

      assertThat(Branches.firstVarying(recorder.models(models).later())).isPresent();
    }
  }

  private static Take only(DbtNode model, Take take) {
    assertThat(take.errors()).isEmpty();
    return new Take(
        take.clock(), take.sent(), Set.copyOf(take.decisionsOf(model.id())), true, List.of());
  }

  private void write(String file, String text) throws IOException {
    MoreFiles.createParentDirectories(project.resolve(file));
    Files.writeString(project.resolve(file), text);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> tree = Files.walk(project)) {
      return tree.sorted().toList();
    }
  }
}
