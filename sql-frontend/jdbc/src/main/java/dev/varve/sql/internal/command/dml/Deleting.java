package dev.varve.sql.internal.command.dml;

import dev.varve.sql.internal.syntax.Name;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** {@code [AS alias] [USING (using) usingAlias] DELETING WHERE (condition)}. */
record Deleting(
    @Nullable Name alias, @Nullable SqlNode using, @Nullable Name usingAlias, SqlNode condition) {}
