package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.name.QualifiedName;

/** A set of staged files: those of a stage whose names start with a path. */
public sealed interface StageLocation {
  /** What follows the first slash, or nothing. For a URL it is the whole URL. */
  String path();

  Position position();

  /** {@code @stage/path}. */
  record InNamedStage(QualifiedName stage, String path, Position position)
      implements StageLocation {}

  /** {@code @%table/path}. */
  record InTableStage(QualifiedName table, String path, Position position)
      implements StageLocation {}

  /** {@code @~/path}. */
  record InUserStage(String path, Position position) implements StageLocation {}

  /** A bind parameter, counted from 0, whose value is any of the others. */
  record InParameter(int index, Position position) implements StageLocation {
    @Override
    public String path() {
      return "";
    }
  }

  /** {@code s3://bucket/path}, or the like for another cloud. */
  record AtUrl(String path, Position position) implements StageLocation {}
}
