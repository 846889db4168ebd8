package dev.varve.cli.internal.dbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.search.Effort;
import dev.varve.testkit.internal.slt.SltFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  @TempDir Path project;

  @Test
  void aSavedFailureFailsUntilTheModelIsFixed() throws IOException {
    assumeTrue(DbtInstallation.command().isPresent(), "dbt is not on the PATH");
    Path model = Files.createDirectory(project.resolve("models")).resolve("dim.sql");
    Files.writeString(project.resolve("dbt_project.yml"), "name: shop\nprofile: production\n");
    Files.writeString(project.resolve("profiles.yml"), "never read: [");
    Files.writeString(
        project.resolve("models/sources.yml"), "sources: [{name: raw, tables: [{name: changes}]}]");
    Files.writeString(model, MODEL + LOOK_BACK);
    List<Path> before = files();
    SqlScript init =
        SqlScript.of(
            "init.sql", "create table raw.changes (id int, city text, changed_at timestamp)");
    DbtRequest request =
        new DbtRequest(project, List.of("dim"), null, init, spec -> spec, new Effort(1, 60, 2));
    Path file = project.resolve("tests/late.slt");

    SltFile test;
    try (ProjectVerifier verifier = ProjectVerifier.open(request, progress -> {})) {
      ProjectVerdict verdict = verifier.verify();
      assertThat(verdict.text()).startsWith("FAILED").contains("confirmed with dbt itself");
      // It is only saved if it fails.
      test = new SltFile("late.slt", verifier.test(verdict, file));
    }
    assertThat(files()).isEqualTo(before);

    Files.writeString(model, MODEL);
    try (SavedDbtSteps steps = new SavedDbtSteps()) {
      assertThat(test.run(body -> steps.of(file, body)).failures()).isEmpty();
    }
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> tree = Files.walk(project)) {
      return tree.sorted().toList();
    }
  }
}
