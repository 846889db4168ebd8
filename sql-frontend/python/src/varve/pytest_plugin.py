"""Fixtures that give each test a fresh database, all from one server."""

from collections.abc import Iterator

import pytest

from varve._server import DEFAULT_CLOCK, Database, Server


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("varve_clock", "Where each database's clock starts.", default=DEFAULT_CLOCK)
    parser.addini("varve_init", "SQL scripts that set up every database.", type="paths")


@pytest.fixture(scope="session")
def varve_server(pytestconfig: pytest.Config) -> Iterator[Server]:
    """The server of the whole run. Its SQL may use the files below pytest's root folder."""
    with Server(
        clock=pytestconfig.getini("varve_clock"),
        init=pytestconfig.getini("varve_init"),
        files=pytestconfig.rootpath,
    ) as server:
        yield server


@pytest.fixture
def varve_db(varve_server: Server) -> Iterator[Database]:
    """A fresh database with a manual clock of its own, and a Snowflake connection to it."""
    with varve_server.database() as database:
        yield database
