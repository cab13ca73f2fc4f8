"""What a host relies on: the right database, backups, and a plain word when something is wrong."""

import json
import stat
import threading
from datetime import date, timedelta
from pathlib import Path

import pytest

import start
from hearthkeeper.bot.storage.migrate import migrate
from hearthkeeper.bot.storage.urls import StorageError, file_url, parse_url
from hearthkeeper.host.daily import back_up
from hearthkeeper.host.settings import Settings
from tests.postgres import PASSWORD, typed
from tests.standin import payloads
from tests.standin.process import eventually, finished, running
from tests.standin.server import Call
from tests.standin.table import GM, GUILD, award, found, kinds


async def test_a_backup_by_hand_reads_the_services_file_and_names_its_database(
    discord, postgres, url, tmp_path
):
    hosted = postgres.new_database()
    address = typed(hosted) + "?channel_binding=require&connect_timeout=10"
    async with running(discord, tmp_path, database_url=address):
        await found(discord)
    (tmp_path / "service.env").write_text(f"HEARTHKEEPER_DATABASE_URL='{address}'\n")
    code, output = await finished(discord, tmp_path, "backup", "copy.db", "--env-file", "service.env")
    assert code == 0 and hosted.database in output and PASSWORD not in output
    code, output = await finished(discord, tmp_path, "backup", "stale.db")
    assert url.database in output


def test_a_url_parameter_that_cannot_be_used_is_named():
    with pytest.raises(StorageError, match="colour"):
        parse_url("postgresql://me@127.0.0.1/x?colour=red")


def test_daily_backups_rotate(url, tmp_path):
    settings = Settings(database_url=typed(url), daily_backups=3)
    for day in range(5):
        made = back_up(settings, date(2026, 1, 1) + timedelta(day))
    assert back_up(settings, date(2026, 1, 5)) is None and stat.S_IMODE(made.stat().st_mode) == 0o600
    assert sorted(path.stem[-2:] for path in tmp_path.glob("*daily*")) == ["03", "04", "05"]


async def test_the_database_is_private_and_a_zeroed_page_stops_the_start(discord, url, tmp_path):
    path = Path(url.database)
    path.chmod(0o644)
    async with running(discord, tmp_path) as bot:
        await found(discord)
        bot.terminate()
        await bot.wait()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    data = path.read_bytes()
    path.write_bytes(data[:-8192] + bytes(4096) + data[-4096:])
    code, output = await finished(discord, tmp_path, "run")
    assert code == 1 and "damaged" in output and "restore" in output and "folder exists" not in output


@pytest.mark.parametrize("name", ["no/such/folder.db", "."])
async def test_a_file_that_cannot_be_opened_starts_no_thread_to_outlive_the_command(
    tmp_path, monkeypatch, name
):
    started = []
    start_thread = threading.Thread.start

    def note_and_start(thread):
        started.append(thread)
        start_thread(thread)

    monkeypatch.setattr(threading.Thread, "start", note_and_start)
    with pytest.raises(StorageError, match="is writable"):
        await migrate(file_url(tmp_path / name))
    assert not started


async def test_a_folder_is_no_place_for_a_backup(discord, url, tmp_path):
    code, output = await finished(discord, tmp_path, "backup", ".", "--overwrite")
    assert code == 1 and "folder" in output and "Traceback" not in output


async def test_rules_check_and_schema(discord, tmp_path):
    (tmp_path / "odd.toml").write_text('name = "Odd"\nextends = "v5"\ncategories.skill.costs.price = -2\n')
    code, output = await finished(discord, tmp_path, "rules", "check", "odd.toml")
    assert (
        code == 0 and "Odd has no mistakes" in output and "Warning: `categories.skill.costs.price" in output
    )
    (tmp_path / "bad.toml").write_text('name = "X"\npols = 1\nstyle = "dot"\n')
    code, output = await finished(discord, tmp_path, "rules", "check", "bad.toml")
    assert code == 1 and "pools" in output and "dots" in output
    assert "categories" in json.loads((await finished(discord, tmp_path, "rules", "schema"))[1])["properties"]


async def test_an_interaction_that_has_expired_changes_nothing(discord, url, tmp_path):
    async with running(discord, tmp_path):
        await found(discord)
        late = payloads.interaction(2, GUILD, GM, payloads.command_data("award bp", {"character": "Cujo"}))
        discord.faults.append(10062)
        await discord.deliver(Call(late | {"id": str(int(late["id"]) - (10_000 << 22))}))
        await eventually(lambda: not discord.faults)
        assert "0 → 1" in await (await award(discord)).text()
    assert await kinds(url) == ["award"]


async def test_a_file_is_never_the_first_response(discord, url, tmp_path):
    async with running(discord, tmp_path):
        await found(discord)
        for command in ("campaign export", "campaign delete", "rules export"):
            await (call := await discord.slash(GUILD, GM, command)).answer()
            assert call.deferred


async def test_a_refused_sync_gives_discords_reason(discord, url, tmp_path):
    discord.refuses_commands = "Too many commands"
    code, output = await finished(discord, tmp_path, "run")
    assert code == 1 and "Too many commands" in output and "Traceback" not in output


def test_start_py_lets_the_bot_finish_after_ctrl_c(monkeypatch):
    class Finishing:
        interrupts = 2

        def wait(self):
            if self.interrupts:
                self.interrupts -= 1
                raise KeyboardInterrupt
            return 7

    monkeypatch.setattr(start.subprocess, "Popen", lambda command: Finishing())
    assert start.wait_for(["hearthkeeper"]) == 7
