package dev.varve.sql.internal.statement.stage;

import dev.varve.sql.internal.file.staged.Compression;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Staging;
import java.util.Optional;

/**
 * The options of a PUT.
 *
 * @param declared the files' own compression, if it is not to be detected
 */
record PutOptions(boolean compresses, boolean overwrites, Optional<Compression> declared) {
  static PutOptions of(Staging.Put put, StatementContext context) {
    Options options =
        FileCommands.options(
            put.options(),
            "PUT",
            context,
            "PARALLEL",
            "AUTO_COMPRESS",
            "SOURCE_COMPRESSION",
            "OVERWRITE");
    return new PutOptions(
        options.find("AUTO_COMPRESS").map(Option::bool).orElse(true),
        StageOptions.isSet(options, "OVERWRITE"),
        options
            .find("SOURCE_COMPRESSION")
            .filter(option -> !option.text().equalsIgnoreCase("AUTO_DETECT"))
            .map(option -> option.oneOf(Compression.class)));
  }
}
