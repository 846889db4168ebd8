package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.StageLocation;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Statements about stages and their files, file formats, pipes and integrations. */
public sealed interface Staging extends Statement {
  /**
   * The table function that a stage in FROM stands for. It takes the location, the highest {@code
   * $n} that the statement mentions, and by name FILE_FORMAT and PATTERN.
   */
  String SCAN = "@";

  /** {@code CREATE STAGE name options}. */
  record CreateStage(CreateMode mode, Persistence persistence, ObjectName name, Options options)
      implements Staging {}

  /** {@code CREATE FILE FORMAT name options}. */
  record CreateFileFormat(
      CreateMode mode, Persistence persistence, ObjectName name, Options options)
      implements Staging {}

  /** {@code CREATE PIPE name options AS copy}, with the text of the COPY. */
  record CreatePipe(
      CreateMode mode, ObjectName name, Options options, Copy.FromStage copy, String text)
      implements Staging {}

  /** SET or UNSET on a stage. */
  record AlterStage(boolean ifExists, ObjectName name, Options set, List<Name> unset)
      implements Staging {}

  /** SET or UNSET on a file format. */
  record AlterFileFormat(boolean ifExists, ObjectName name, Options set, List<Name> unset)
      implements Staging {}

  /** SET or UNSET on a pipe. */
  record AlterPipe(boolean ifExists, ObjectName name, Options set, List<Name> unset)
      implements Staging {}

  /** {@code ALTER PIPE name REFRESH options}. */
  record RefreshPipe(boolean ifExists, ObjectName name, Options options) implements Staging {}

  /** {@code DESCRIBE STAGE name}. */
  record DescribeStage(ObjectName name) implements Staging {}

  /** {@code DESCRIBE FILE FORMAT name}. */
  record DescribeFileFormat(ObjectName name) implements Staging {}

  /** {@code LIST location options}. */
  record ListFiles(StageLocation location, Options options) implements Staging {}

  /** {@code REMOVE location options}. */
  record RemoveFiles(StageLocation location, Options options) implements Staging {}

  /** {@code PUT file://files location options}. The last part of the path may hold wildcards. */
  record Put(String files, StageLocation location, Options options) implements Staging {}

  /** {@code GET location file://folder options}. */
  record Get(StageLocation location, String folder, Options options) implements Staging {}

  /** {@code MOUNT 'folder' AT location}. */
  record Mount(String folder, StageLocation location) implements Staging {}

  /** {@code UNMOUNT location}. */
  record Unmount(StageLocation location) implements Staging {}

  /** {@code CREATE category INTEGRATION}, where the category is STORAGE or NOTIFICATION. */
  record CreateIntegration(String category, CreateMode mode, Name name, Options options)
      implements Staging {}

  /** SET or UNSET on an integration. */
  record AlterIntegration(boolean ifExists, Name name, Options set, List<Name> unset)
      implements Staging {}

  /** {@code DROP INTEGRATION name}. */
  record DropIntegration(boolean ifExists, Name name) implements Staging {}

  /** {@code DESCRIBE INTEGRATION name}. */
  record DescribeIntegration(Name name) implements Staging {}

  /** {@code SHOW [category] INTEGRATIONS [LIKE 'like']}. */
  record ShowIntegrations(@Nullable String category, @Nullable String like) implements Staging {}

  /** {@code CREATE TABLE name USING TEMPLATE query}. The query gives an array of columns. */
  record CreateFromTemplate(
      CreateMode mode, Persistence persistence, ObjectName name, Options options, SqlNode query)
      implements Staging {}
}
