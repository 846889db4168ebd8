package dev.varve.sql.internal.session;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;

/**
 * Puts the values of variables into a statement's options, as in {@code TARGET_LAG = $lag}. An
 * object then keeps the value, and does not follow the variable.
 */
final class OptionVariables {
  private final Session session;

  OptionVariables(Session session) {
    this.session = session;
  }

  Statement bind(Statement statement) {
    if (statement instanceof Ddl ddl) {
      return bindDdl(ddl);
    } else if (statement instanceof Schedule schedule) {
      return bindSchedule(schedule);
    }
    return statement instanceof Control.AlterSession s
        ? new Control.AlterSession(bind(s.set()), s.unset())
        : statement;
  }

  private Ddl bindDdl(Ddl ddl) {
    if (ddl instanceof Ddl.CreateTable s) {
      return new Ddl.CreateTable(
          s.mode(), s.persistence(), s.name(), s.elements(), bind(s.options()), s.query());
    } else if (ddl instanceof Ddl.CreateTableLike s) {
      return new Ddl.CreateTableLike(
          s.mode(), s.persistence(), s.name(), s.source(), bind(s.options()));
    } else if (ddl instanceof Ddl.Clone s) {
      return new Ddl.Clone(
          s.kind(), s.mode(), s.persistence(), s.name(), s.source(), s.at(), bind(s.options()));
    } else if (ddl instanceof Ddl.CreateView s) {
      return new Ddl.CreateView(
          s.kind(),
          s.mode(),
          s.persistence(),
          s.name(),
          s.columns(),
          s.comments(),
          s.masks(),
          bind(s.options()),
          s.query());
    } else if (ddl instanceof Ddl.CreateStream s) {
      return new Ddl.CreateStream(
          s.mode(), s.name(), s.sourceKind(), s.source(), s.at(), bind(s.options()));
    } else if (ddl instanceof Ddl.CreatePolicy s) {
      return new Ddl.CreatePolicy(
          s.kind(), s.mode(), s.name(), s.parameters(), s.result(), s.body(), bind(s.options()));
    } else if (ddl instanceof Ddl.CreateSequence s) {
      return new Ddl.CreateSequence(s.mode(), s.name(), bind(s.options()));
    } else if (ddl instanceof Ddl.CreateSchema s) {
      return new Ddl.CreateSchema(s.mode(), s.persistence(), s.name(), bind(s.options()));
    } else if (ddl instanceof Ddl.CreateDatabase s) {
      return new Ddl.CreateDatabase(s.mode(), s.persistence(), s.name(), bind(s.options()));
    } else if (ddl instanceof Ddl.AlterOptions s) {
      return new Ddl.AlterOptions(s.kind(), s.ifExists(), s.name(), bind(s.set()), s.unset());
    }
    return ddl;
  }

  private Schedule bindSchedule(Schedule schedule) {
    if (schedule instanceof Schedule.CreateDynamicTable s) {
      return new Schedule.CreateDynamicTable(
          s.mode(),
          s.persistence(),
          s.name(),
          s.elements(),
          bind(s.options()),
          s.frozenWhere(),
          s.backfillFrom(),
          s.startAt(),
          s.query(),
          s.refresh());
    } else if (schedule instanceof Schedule.CreateTask s) {
      return new Schedule.CreateTask(
          s.mode(), s.name(), bind(s.options()), s.after(), s.when(), s.body());
    } else if (schedule instanceof Schedule.AlterDynamicTable s) {
      return new Schedule.AlterDynamicTable(s.ifExists(), s.name(), bind(s.change()));
    } else if (schedule instanceof Schedule.AlterTask s) {
      return new Schedule.AlterTask(s.ifExists(), s.name(), bind(s.change()));
    }
    return schedule;
  }

  private Schedule.Change bind(Schedule.Change change) {
    return change instanceof Schedule.SetOptions s
        ? new Schedule.SetOptions(bind(s.set()), s.unset())
        : change;
  }

  private Options bind(Options options) {
    return options.isEmpty()
        ? options
        : new Options(options.list().stream().map(this::bind).toList());
  }

  private Option bind(Option option) {
    if (!(option.value() instanceof OptionValue.Variable variable)) {
      return option;
    }
    try {
      Value value = session.variables().get(variable.name());
      if (!(value.castTo(SqlType.VARCHAR, session.settings()).cell() instanceof String text)) {
        throw option.mustBe("given a value, but $" + variable.name() + " is NULL");
      }
      return new Option(option.name(), new OptionValue.Text(text), option.position());
    } catch (SqlError e) {
      throw e.at(option.position());
    }
  }
}
