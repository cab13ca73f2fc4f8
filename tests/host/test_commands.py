"""`run`, `doctor`, `backup` and `restore`, as the host types them."""

import logging
import shutil
import sqlite3
import sys
import tomllib
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from hearthkeeper.bot.storage import migrate as migrations
from hearthkeeper.bot.storage.urls import StorageError, file_url
from hearthkeeper.host.logs import Redacting
from hearthkeeper.host.settings import Settings, load_settings
from tests.postgres import PASSWORD, typed
from tests.standin.process import ROOT, finished, running
from tests.standin.table import GM, GUILD, award, card, found, kinds, ledger


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
async def played(discord, url, tmp_path):
    async with running(discord, tmp_path):
        await found(discord)
        await (await award(discord)).answer()
    return url


@pytest.mark.parametrize(
    ("config", "settings", "words"),
    [
        ("", {"token": ""}, "No bot token"),
        ("", {"token": "not.the.token"}, "refused the bot token"),
        ("discord_token = oops", {}, "not valid TOML"),
        ("tokn = 'hunter2'", {}, "unknown setting tokn"),
        ("shard_ids = [2]\nshard_count = 2", {}, "shard_ids needs shard_count"),
        ("log_level = 3", {}, "Bad setting log_level"),
        ("", {"database_url": "mysql://me:hunter2@127.0.0.1/x"}, "must look like"),
        ("", {"database_url": "sqlite:///no/such/folder.db"}, "is writable"),
        (
            "# not a database, but long enough to be read as one" * 9,
            {"database_url": "sqlite:///config.toml"},
            "not a database",
        ),
    ],
)
async def test_a_bad_start_gets_one_clear_line(discord, tmp_path, config, settings, words):
    (tmp_path / "config.toml").write_text(config)
    code, output = await finished(discord, tmp_path, "run", **settings)
    assert code == 1 and words in output and output.count("\n") == 1 and "hunter2" not in output


async def test_a_missing_postgres_database_gets_one_line_without_the_password(discord, postgres, tmp_path):
    code, output = await finished(discord, tmp_path, "run", database_url=typed(postgres.new_database()) + "x")
    assert code == 1 and "does not exist" in output and output.count("\n") == 1 and PASSWORD not in output


def test_the_example_config_is_complete_and_the_environment_wins(monkeypatch, tmp_path):
    example = (ROOT / "config.example.toml").read_text()
    everything = "\n".join(
        line.removeprefix("#") for line in example.splitlines() if not line.startswith("# ")
    )
    assert tomllib.loads(everything).keys() == Settings.model_fields.keys()
    (path := tmp_path / "all.toml").write_text(everything)
    monkeypatch.setenv("DISCORD_TOKEN", "from-env")
    monkeypatch.setenv("HEARTHKEEPER_DATABASE_URL", "sqlite:///env.db")
    settings = load_settings(path)
    assert (settings.token, settings.url.database, settings.shard_count) == ("from-env", "env.db", 2)


def test_secrets_are_hidden_even_in_a_traceback():
    try:
        raise ValueError("tok.en at pg://me:p%40ss@host, or p@ss")
    except ValueError:
        record = logging.LogRecord("x", logging.ERROR, "", 0, "/webhooks/1/abc-def", None, sys.exc_info())
    line = Redacting(["tok.en", "p@ss"]).format(record)
    assert "ValueError" in line and not any(
        secret in line for secret in ("tok.en", "p@ss", "p%40ss", "abc-def")
    )


async def test_doctor(discord, played, tmp_path):
    code, output = await finished(discord, tmp_path, "doctor")
    assert code == 0 and "1 campaign" in output and "oauth2/authorize?client_id=4242" in output
    discord.application["interactions_endpoint_url"] = "https://hooks.invalid/"
    code, output = await finished(discord, tmp_path, "doctor")
    assert code == 1 and "Interactions Endpoint URL" in output
    assert (await finished(discord, tmp_path, "doctor", "--offline", token=""))[0] == 0
    sql(played.database, """UPDATE sheets SET body = replace(body, '"bp":1', '"bp":9')""")
    code, output = await finished(discord, tmp_path, "doctor", "--offline")
    assert code == 1 and "does not give the stored sheet of Cujo" in output


async def test_a_backup_taken_while_running_restores_into_either_database(discord, url, tmp_path, request):
    async with running(discord, tmp_path):
        await found(discord)
        asked = await card(discord)
        busy = [await award(discord) for _ in range(200)]
        await busy[0].answer()
        assert (await finished(discord, tmp_path, "backup", "copy.db"))[0] == 0
        await busy[-1].answer()
    copied = await ledger(file_url(tmp_path / "copy.db"))
    assert copied == (await ledger(url))[: len(copied)]
    assert "exists" in (await finished(discord, tmp_path, "backup", "copy.db"))[1]
    for target in (file_url(tmp_path / "new.db"), request.getfixturevalue("postgres").new_database()):
        there = {"database_url": typed(target)}
        assert "Restored 1 campaign" in (await finished(discord, tmp_path, "restore", "copy.db", **there))[1]
        async with running(discord, tmp_path, **there):
            assert "terms changed" in await (await discord.click(GUILD, GM, asked, "Approve")).text()
            await (await award(discord)).answer()
            await finished(discord, tmp_path, "backup", "back.db", "--overwrite", **there)
        assert (await ledger(file_url(tmp_path / "back.db")))[:-1] == copied


async def test_restore_never_overwrites_unasked_and_keeps_what_it_replaces(discord, any_url, tmp_path):
    there = {"database_url": typed(any_url)}
    async with running(discord, tmp_path, **there):
        await found(discord)
        await finished(discord, tmp_path, "backup", "old.db", **there)
        await (await award(discord)).answer()
    (tmp_path / "torn.db").write_bytes((tmp_path / "old.db").read_bytes()[:9000])
    for arguments, words in ((["old.db"], "--overwrite"), (["torn.db", "--overwrite"], "damaged")):
        code, output = await finished(discord, tmp_path, "restore", *arguments, **there)
        assert code == 1 and words in output and await kinds(any_url) == ["award"]
    assert (await finished(discord, tmp_path, "restore", "old.db", "--overwrite", **there))[0] == 0
    [kept] = tmp_path.glob("hearthkeeper-before-restore-*.db")
    assert (await kinds(any_url), await kinds(file_url(kept))) == ([], ["award"])


async def test_a_database_from_a_later_release_is_refused(discord, url, tmp_path):
    sql(url.database, "UPDATE alembic_version SET version_num = '9999'")
    shutil.copy(url.database, tmp_path / "later.db")
    for command in (["run"], ["doctor", "--offline"], ["restore", "later.db"]):
        code, output = await finished(discord, tmp_path, *command)
        assert code == 1 and "later release" in output


NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9000", "{head}"
def upgrade():
    with op.batch_alter_table("channels", recreate="auto") as table:
        table.add_column(sa.Column("colour", sa.Text))
    {then}
"""


@pytest.mark.parametrize("fails", [False, True])
async def test_a_migration_is_backed_up_first_and_is_all_or_nothing(
    discord, any_url, tmp_path, monkeypatch, fails
):
    async with running(discord, tmp_path, database_url=typed(any_url)):
        await found(discord)
    head = migrations.REVISION
    scripts = shutil.copytree(migrations.SCRIPTS, tmp_path / "scripts")
    script = NEXT_MIGRATION.format(head=head, then="op.execute('nonsense')" if fails else "")
    Path(scripts, "versions/9000_next.py").write_text(script)
    monkeypatch.setattr(migrations, "SCRIPTS", scripts)
    monkeypatch.setattr(migrations, "REVISION", "9000")
    with pytest.raises(StorageError) if fails else nullcontext():
        await migrations.migrate(any_url, tmp_path)
    [backup] = tmp_path.glob(f"hearthkeeper-schema-{head}-*.db")
    assert sql(backup, "SELECT * FROM alembic_version") == [(head,)]
    assert await ledger(file_url(backup)) == await ledger(any_url)
    async with migrations.connect(any_url) as connection:
        columns = (await connection.exec_driver_sql("SELECT * FROM channels")).keys()
    assert ("colour" in columns) != fails
