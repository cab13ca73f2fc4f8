import asyncio
import gc
import logging
import shutil

import pytest
from hypothesis import HealthCheck, settings

from hearthkeeper.bot.storage.migrate import migrate
from hearthkeeper.bot.storage.urls import file_url

from .group import open_group
from .postgres import Postgres, find_programs

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
gc.set_threshold(20_000)  # at Python 3.11's 700, collecting takes nearly a tenth of the suite's time


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.db"
    asyncio.run(migrate(file_url(path)))
    return path


@pytest.fixture
def url(empty_database, tmp_path):
    """A migrated SQLite database, where `hearthkeeper run` would look for it."""
    return file_url(shutil.copy(empty_database, tmp_path / "hearthkeeper.db"))


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        pytest.skip("PostgreSQL is not installed")
    with Postgres(programs) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def blank_url(request, tmp_path):
    """A database of each kind, with nothing in it."""
    if request.param == "sqlite":
        return file_url(tmp_path / "hearthkeeper.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def any_url(blank_url):
    await migrate(blank_url)
    return blank_url


@pytest.fixture
async def group(url, caplog):
    """The real bot on simcord. Any error that it logs fails the test, unless the test clears the log."""
    async with open_group(url) as group:
        yield group
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, caplog.text
