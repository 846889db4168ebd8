package dev.varve.cli.internal.dbt;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.script.SqlScript;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The steps of test files that run dbt. Such a step has one line, such as {@code dbt {"project":
 * "..", "model": "model.shop.dim"}}, in which the project's folder is found from the file's.
 */
public final class SavedDbtSteps implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String PREFIX = "dbt ";

  private record Project(Path folder, @Nullable String vars) {}

  private final Map<Project, Dbt> started = new HashMap<>();

  static String command(Path file, DbtRequest request, DbtNode model) {
    String project =
        folderOf(file).relativize(request.folder().toAbsolutePath().normalize()).toString();
    ObjectNode command =
        JSON.createObjectNode()
            .put("project", project.isEmpty() ? "." : project.replace(File.separatorChar, '/'))
            .put("model", model.id());
    return PREFIX + (request.vars() == null ? command : command.put("vars", request.vars()));
  }

  /** The step that the body of a file's record stands for: a run of dbt, or else its SQL. */
  public Step of(Path file, SqlScript body) {
    if (!body.text().startsWith(PREFIX)) {
      return Step.of(body);
    }
    try {
      JsonNode command = JSON.readTree(body.text().substring(PREFIX.length()));
      Project project =
          new Project(
              folderOf(file).resolve(command.path("project").asText()).normalize(),
              command.path("vars").textValue());
      Dbt dbt = started.get(project);
      if (dbt == null) {
        dbt = DbtProcess.start(project.folder(), project.vars());
        started.put(project, dbt);
      }
      String id = command.path("model").asText();
      return DbtStep.building(
          dbt.manifest()
              .find(id)
              .orElseThrow(() -> new BadInput("%s: the project has no %s.", file, id)),
          dbt);
    } catch (IOException e) {
      throw new BadInput("%s: cannot run dbt: %s", file, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void close() {
    started.values().forEach(Dbt::close);
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().normalize().getParent());
  }
}
