"""The varve command that this package holds, with its own Java runtime."""

from pathlib import Path

VARVE = str(Path(__file__).parent / "image" / "bin" / "varve")


class VarveError(Exception):
    """The varve command could not do its job."""
