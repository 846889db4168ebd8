package dev.varve.sql.internal.api.value;

import dev.varve.sql.internal.type.Field;
import java.util.List;

/** What a statement would give, found without running it. */
public record Description(StatementKind kind, List<Field> fields) {}
