"""A local server, and the separate databases that it holds."""

from __future__ import annotations

import os
import secrets
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from varve._command import VARVE, VarveError

if TYPE_CHECKING:
    from snowflake.connector import SnowflakeConnection

DEFAULT_CLOCK = "2026-01-01"


class Server:
    """`varve serve` on a free port of 127.0.0.1.

    Every database starts as the `init` scripts leave it, with a manual clock at `clock`.
    Its SQL may read and write the files in the folder `files`, and no others.
    """

    def __init__(
        self,
        *,
        clock: str = DEFAULT_CLOCK,
        init: Iterable[str | os.PathLike[str]] = (),
        files: str | os.PathLike[str] | None = None,
    ) -> None:
        command = [VARVE, "serve", "--port=0", "--per-account", f"--clock={clock}"]
        command += [f"--init={os.fspath(script)}" for script in init]
        if files is not None:
            command.append(f"--files={os.fspath(files)}")
        self._password = secrets.token_hex()
        self._process = subprocess.Popen(
            command,
            env=os.environ | {"VARVE_PASSWORD": self._password},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        try:
            self.port = self._await_port()
        except BaseException:
            self.close()
            raise

    def _await_port(self) -> int:
        # The results of the scripts' queries come first.
        for line in self._process.stdout or ():
            if line.startswith("listening on "):
                return int(line.rpartition(":")[2])
        raise VarveError("The server did not start. It gave the reason on standard error.")

    def database(self) -> Database:
        """A fresh database, which lasts until it is closed."""
        return Database(
            {
                "host": "127.0.0.1",
                "port": self.port,
                "protocol": "http",
                "account": f"varve_{secrets.token_hex(8)}",
                "user": "varve",
                "password": self._password,
                # These two keep the connector from contacting other hosts.
                "disable_ocsp_checks": True,
                "platform_detection_timeout_seconds": 0.0,
            }
        )

    def close(self) -> None:
        self._process.terminate()
        self._process.communicate()

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Database:
    """One database of a `Server`, with a clock of its own that `ALTER CLOCK` moves."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        #: The arguments of `snowflake.connector.connect`, for code that connects by itself.
        self.parameters = parameters
        self._connections = ExitStack()
        # The server drops a database with its last client, and a test may close `connection`.
        self.connect()
        #: A connection that is ready to use.
        self.connection = self.connect()

    def connect(self, **overrides: Any) -> SnowflakeConnection:
        """Another session. It is closed with the database."""
        os.environ.setdefault("SNOWFLAKE_DISABLE_PLATFORM_DETECTION", "true")
        os.environ.setdefault("SNOWFLAKE_DISABLE_MINICORE", "true")
        # Imported late: the command line needs no connector, and the import reads the variables.
        import snowflake.connector

        connection = snowflake.connector.connect(**(self.parameters | overrides))
        self._connections.callback(connection.close, retry=False)
        return connection

    def execute(self, sql: str, parameters: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
        """Runs one statement or several on `connection`, and gives the rows of the last."""
        with self.connection.cursor() as cursor:
            cursor.execute(sql, parameters, num_statements=0)
            rows = cursor.fetchall()
            while cursor.nextset():
                rows = cursor.fetchall()
            return rows

    def close(self) -> None:
        self._connections.close()

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
