package dev.varve.sql.internal.catalog.stage;

import dev.varve.sql.internal.api.value.FileAccess;
import java.nio.file.Path;
import java.util.Map;

/**
 * A local folder whose files appear under a URL.
 *
 * @param access what the session that mounted it was allowed
 * @param copied by URL, the size and time that each local file had when it was last copied in
 */
public record MountedFolder(
    String url, Path folder, FileAccess access, Map<String, String> copied) {}
