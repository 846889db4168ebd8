"""Varve for Python tests: a server that speaks Snowflake's protocol, and the verifier."""

from varve._command import VarveError
from varve._server import Database, Server
from varve._verify import assert_verifies, verify

__all__ = ["Database", "Server", "VarveError", "assert_verifies", "verify"]
