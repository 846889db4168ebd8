package dev.varve.sql.internal.dynamic.refresh;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What gives a dynamic table its rows. */
public sealed interface RefreshDefinition {
  /** The query or statement as it was written. */
  String text();

  RefreshMode mode();

  /**
   * {@code AS query}.
   *
   * @param declared the column list, if any; what it leaves open follows the query
   * @param frozen the condition of the rows that refreshes leave alone
   * @param modeReason why AUTO became FULL
   * @param keyed whether the query had a {@linkplain RefreshTraits#key key} when it was declared
   */
  record Select(
      Fragment query,
      List<ColumnDefinition> declared,
      @Nullable Fragment frozen,
      RefreshMode mode,
      @Nullable String modeReason,
      boolean keyed)
      implements RefreshDefinition {
    @Override
    public String text() {
      return query.text();
    }

    public Select withFrozen(@Nullable Fragment condition) {
      return new Select(query, declared, condition, mode, modeReason, keyed);
    }

    public @Nullable String frozenText() {
      return frozen == null ? null : frozen.text();
    }
  }

  /** {@code REFRESH USING (statement)}. */
  record Custom(Schedule.Body body) implements RefreshDefinition {
    @Override
    public String text() {
      return body.text();
    }

    @Override
    public RefreshMode mode() {
      return RefreshMode.CUSTOM_INCREMENTAL;
    }
  }
}
