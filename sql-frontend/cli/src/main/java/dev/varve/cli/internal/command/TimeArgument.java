package dev.varve.cli.internal.command;

import dev.varve.sql.internal.type.SqlType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A time on the command line. Only ISO forms are taken, which nobody can mean in two ways. */
public record TimeArgument(LocalDateTime local, @Nullable ZoneOffset offset) {
  public static final class Converter implements ITypeConverter<TimeArgument> {
    @Override
    public TimeArgument convert(String argument) {
      String text = argument.strip().replace(' ', 'T');
      try {
        if (!text.contains("T")) {
          return new TimeArgument(LocalDate.parse(text).atStartOfDay(), null);
        }
        if (!text.matches(".*T.*[-+Z].*")) {
          return new TimeArgument(LocalDateTime.parse(text), null);
        }
        OffsetDateTime time = OffsetDateTime.parse(text);
        return new TimeArgument(time.toLocalDateTime(), time.getOffset());
      } catch (DateTimeParseException e) {
        throw new TypeConversionException(
            "'" + argument + "' is not a time such as 2026-01-31 or '2026-01-31 09:30:00'");
      }
    }
  }

  /** The instant; without an offset, the time is in the given zone. */
  public Instant instant(ZoneId zone) {
    return local.atZone(offset == null ? zone : offset).toInstant();
  }

  /** The time as a period of the given type counts it: local, or in UTC if it has a zone. */
  public LocalDateTime onScale(SqlType period, ZoneId zone) {
    if (period.kind() == SqlType.Kind.TIMESTAMP_LTZ) {
      return LocalDateTime.ofInstant(instant(zone), ZoneOffset.UTC);
    }
    if (offset != null && !offset.equals(ZoneOffset.UTC)) {
      throw new BadInput(
          "%s%s has an offset, but the times of the input have none. Leave it out.", local, offset);
    }
    return local;
  }
}
